export interface SceneInfo {
  title: string;
  engine: string;
  fault: string;
}

/** Stutters once. `?fix=1` switches the fix on. */
export interface HitchSceneInfo extends SceneInfo {
  fix: string;
}

export type Mode = 'unoptimised' | 'batched' | 'atlased' | 'cached' | 'canvas2d';

/** Draws too often. `?mode=` and `?count=` pick from these lists; the first entry is the default. */
export interface DrawSceneInfo extends SceneInfo {
  /** What each mode does. All of them give the same picture. */
  modes: Partial<Record<Mode, string>>;
  counts: readonly [number, ...number[]];
}

export const HITCH_SCENES = {
  'late-material': {
    title: 'Late material',
    engine: 'three.js',
    fault:
      'A gem appears after a few seconds, in a material that nothing has used yet. The page freezes while its shader is built.',
    fix: 'Compile each material, and really draw it, while loading.',
  },
  'added-light': {
    title: 'Added light',
    engine: 'three.js',
    fault:
      'A second lamp is added after a few seconds. The number of lights is part of every lit shader, so all of them are built again.',
    fix: 'Add every light while loading, and switch it on by raising its intensity.',
  },
  'big-texture': {
    title: 'Big texture',
    engine: 'three.js',
    fault:
      'The planet swaps its blurry map for one 4096 pixels wide. The image was loaded long before, but it only goes to the GPU when it is first drawn.',
    fix: 'Upload it while loading, with renderer.initTexture.',
  },
  picking: {
    title: 'Picking',
    engine: 'three.js',
    fault:
      'Every few seconds, and where you click, the page reads pixels back to find the columns under a brush. Each read waits for the GPU.',
    fix: 'Read the whole brush once, with readRenderTargetPixelsAsync.',
  },
  'late-filter': {
    title: 'Late filter',
    engine: 'PixiJS',
    fault:
      'The star begins to glow after a few seconds. Its blur filter has never been drawn, so its shaders are built on the spot.',
    fix: 'Render the filter while loading.',
  },
  'loading-bar': {
    title: 'Loading bar',
    engine: 'WebGL',
    fault:
      'Seven orbs join the first, one after another. Each has a shader of its own, which is built as it appears.',
    fix: "Warm a recorded list of pipelines behind a loading bar, with Hitchscope's warm-up script.",
  },
} satisfies Record<string, HitchSceneInfo>;

const SPRITE_MODES = {
  unoptimised: 'One draw for each object.',
  batched: 'Objects that follow one another with the same texture share a draw.',
  atlased: 'All the art is on one sheet, so everything shares one draw.',
  canvas2d: 'No WebGL: one drawImage for each object.',
};

export const DRAW_SCENES = {
  sprites: {
    title: 'Sprites',
    engine: 'WebGL',
    fault: 'Every fish is drawn by itself, and each kind has a small texture of its own.',
    modes: SPRITE_MODES,
    counts: [100, 500, 1000],
  },
  'tile-map': {
    title: 'Tile map',
    engine: 'WebGL',
    fault: 'The island never changes, yet its 200 tiles are drawn one by one in every frame.',
    modes: {
      ...SPRITE_MODES,
      cached: 'The map is drawn once into a texture. Each frame draws that, then what flies over it.',
    },
    counts: [200],
  },
  particles: {
    title: 'Particles',
    engine: 'WebGL',
    fault: 'Each of 2,000 sparks is a draw of a few pixels, so asking for it costs more than drawing it.',
    modes: SPRITE_MODES,
    counts: [2000],
  },
  crates: {
    title: 'Crates',
    engine: 'three.js',
    fault: '500 crates share one geometry and one material, but each is a Mesh, and so a draw.',
    modes: {
      unoptimised: 'One Mesh for each crate.',
      batched: 'One InstancedMesh draws all the crates.',
    },
    counts: [500],
  },
  'loose-textures': {
    title: 'Loose textures',
    engine: 'PixiJS',
    fault:
      'PixiJS batches sprites by itself, but a batch ends when its texture slots are full. These jewels use 64 textures.',
    modes: {
      unoptimised: 'One texture for each kind of jewel.',
      atlased: 'One Spritesheet holds every kind.',
    },
    counts: [300],
  },
} satisfies Record<string, DrawSceneInfo>;

export const DEVICE_SCENES = {
  fallback: {
    title: 'Fallback',
    engine: 'WebGL or Canvas 2D',
    fault:
      'Not every visitor has WebGL 2. This page picks its back end and its number of fish by the rules of the Device view. Force a profile there to see it change.',
  },
  'fill-rate': {
    title: 'Fill rate',
    engine: 'WebGL',
    fault:
      'One draw, in which every pixel is costly. It makes itself too heavy for this GPU, and only fewer pixels help.',
  },
} satisfies Record<string, SceneInfo>;

/** The gallery, keyed by folder name. The build, the navigation and each page's text all come from here. */
export const SCENES = { ...HITCH_SCENES, ...DRAW_SCENES, ...DEVICE_SCENES };

export type HitchSceneId = keyof typeof HITCH_SCENES;
export type DrawSceneId = keyof typeof DRAW_SCENES;
export type SceneId = keyof typeof SCENES;
