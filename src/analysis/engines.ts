import type { Context } from '../capture/model.ts';

export const ENGINE_NAMES = {
  three: 'three.js',
  babylon: 'Babylon.js',
  playcanvas: 'PlayCanvas',
  pixi: 'PixiJS',
  phaser: 'Phaser',
  unity: 'Unity',
  godot: 'Godot',
  maplibre: 'MapLibre',
  cesium: 'Cesium',
  raw: 'WebGL',
} as const;

export type Engine = keyof typeof ENGINE_NAMES;

/** Strongest sign first. A global says only that an engine is somewhere on the page, so those come last. */
const SIGNS: readonly [Engine, 'hint' | 'shader', RegExp][] = [
  ['three', 'hint', /^three\.js/],
  ['babylon', 'hint', /^Babylon\.js/],
  ['playcanvas', 'hint', /^PlayCanvas/],
  ['three', 'shader', /#define SHADER_TYPE /],
  ['babylon', 'shader', /#define SHADER_NAME fragment:/],
  ['playcanvas', 'shader', /\bpcFragColor0\b/],
  ['phaser', 'shader', /#define SHADER_NAME \S+__FRAGMENT\b/],
  ['pixi', 'shader', /#define SHADER_NAME \S+-fragment\b/],
  ['cesium', 'shader', /\bczm_/],
  ['unity', 'shader', /\bhlslcc_|\bUNITY_LOCATION\b/],
  ['unity', 'hint', /^createUnityInstance$/],
  ['godot', 'hint', /^Godot$/],
  ['maplibre', 'hint', /^maplibregl$/],
  ['phaser', 'hint', /^Phaser$/],
  ['pixi', 'hint', /^PIXI$/],
];

const PROGRAMS_SEARCHED = 4;

/** Inferred from the canvas, the first shaders and the page's globals. */
export function engineOf({ engineHints, programs }: Context): Engine {
  const shaders = programs.slice(0, PROGRAMS_SEARCHED).map(({ links }) => links[0]?.fragmentSource ?? '');
  const sign = SIGNS.find(([, place, pattern]) =>
    (place === 'hint' ? engineHints : shaders).some((text) => pattern.test(text)),
  );
  return sign?.[0] ?? 'raw';
}
