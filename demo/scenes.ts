export interface SceneInfo {
  title: string;
  engine: string;
  fault: string;
  fix: string;
}

/** The gallery, keyed by folder name. The build, the navigation and each page's text all come from here. */
export const SCENES = {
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
} satisfies Record<string, SceneInfo>;

export type SceneId = keyof typeof SCENES;
