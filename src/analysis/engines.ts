import type { Context, Link, Program } from '../capture/model.ts';
import { bySources } from './shaders/by-sources.ts';

export const ENGINE_NAMES = {
  three: 'three.js',
  babylon: 'Babylon.js',
  playcanvas: 'PlayCanvas',
  pixi: 'PixiJS',
  phaser: 'Phaser',
  unity: 'Unity',
  godot: 'Godot',
  maplibre: 'MapLibre',
  mapbox: 'Mapbox GL or MapLibre',
  deck: 'deck.gl',
  cesium: 'Cesium',
  skia: 'Skia',
  rive: 'Rive',
  raw: 'WebGL',
} as const;

export type Engine = keyof typeof ENGINE_NAMES;

const CLOSED_ENGINES = ['unity', 'godot', 'maplibre', 'mapbox', 'deck', 'cesium', 'skia', 'rive'] as const;

/** Its users describe what to show and never reach WebGL, so advice about WebGL's calls is no use to them. */
export type ClosedEngine = (typeof CLOSED_ENGINES)[number];

export function isClosed(engine: Engine): engine is ClosedEngine {
  return CLOSED_ENGINES.some((closed) => closed === engine);
}

export function isMap(engine: Engine | undefined): boolean {
  return engine === 'maplibre' || engine === 'mapbox';
}

type Sign = readonly [Engine, place: 'hint' | 'vertexSource' | 'fragmentSource', RegExp];

/** Strongest sign first. A global says only that an engine is somewhere on the page, so those come last. */
const SIGNS: readonly Sign[] = [
  // A map lends its canvas to other engines, which then put their own name on it.
  ['maplibre', 'vertexSource', /\bvec4 projectTileFor3D ?\(/],
  ['mapbox', 'vertexSource', /\bvec4 unpack_mix_color ?\(/],
  ['three', 'hint', /^three\.js/],
  ['babylon', 'hint', /^Babylon\.js/],
  ['playcanvas', 'hint', /^PlayCanvas/],
  ['three', 'fragmentSource', /#define SHADER_TYPE /],
  // Releases from before it named its canvas.
  [
    'three',
    'fragmentSource',
    /^#define (GAMMA_FACTOR|MAX_DIR_LIGHTS) [^]{0,2000}^uniform mat4 viewMatrix;$/m,
  ],
  ['babylon', 'fragmentSource', /#define SHADER_NAME fragment:/],
  ['playcanvas', 'fragmentSource', /\bpcFragColor0\b/],
  ['phaser', 'fragmentSource', /#define SHADER_NAME \S+__FRAGMENT\b/],
  ['pixi', 'fragmentSource', /#define SHADER_NAME \S+-fragment(-\d+)?$/m],
  ['deck', 'vertexSource', /\bDECKGL_FILTER_/],
  ['cesium', 'fragmentSource', /\bczm_/],
  ['skia', 'vertexSource', /\bsk_RTAdjust\b/],
  ['rive', 'fragmentSource', /^#define \w{1,3} __VERSION__\n#endif\n#define \w{1,2} vec2$/m],
  ['unity', 'fragmentSource', /\bhlslcc_|\bUNITY_LOCATION\b/],
  ['unity', 'hint', /^createUnityInstance$/],
  ['godot', 'hint', /^Godot$/],
  ['maplibre', 'hint', /^maplibregl$/],
  ['phaser', 'hint', /^Phaser$/],
  ['pixi', 'hint', /^PIXI$/],
];

/** The signs in code, as opposed to directives and uniforms, which a shader's outline must keep. */
export const SIGNS_IN_CODE: readonly RegExp[] = SIGNS.flatMap(([, place, pattern]) =>
  place === 'hint' || pattern.source.includes('#define') ? [] : pattern,
);

const PROGRAMS_SEARCHED = 4;

const signIn = bySources((link) =>
  SIGNS.find(([, place, pattern]) => place !== 'hint' && pattern.test(link[place])),
);

/** The engine that wrote this text, where the text shows it. */
export function writerOf(link: Link): Engine | undefined {
  return signIn(link)?.[0];
}

/** Inferred from the canvas, the first shaders and the page's globals. */
export function engineOf({ engineHints, programs }: Context): Engine {
  const inShaders = programs.slice(0, PROGRAMS_SEARCHED).map(({ links: [link] }) => link && signIn(link));
  const sign = SIGNS.find((each) => {
    const [, place, pattern] = each;
    return place === 'hint' ? engineHints.some((hint) => pattern.test(hint)) : inShaders.includes(each);
  });
  return sign?.[0] ?? 'raw';
}

/** A map marks every shader of its own, so any other is from a custom layer: another engine's, or the page's. */
export function engineBehind(context: Context, program: Program | undefined): Engine {
  const engine = engineOf(context);
  const link = program?.links[0];
  return link && isMap(engine) ? (writerOf(link) ?? 'raw') : engine;
}
