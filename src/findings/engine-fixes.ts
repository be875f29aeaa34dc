/** Each engine's own remedy. `raw` serves wherever an engine has none of its own. */
import { type Engine, engineOf } from '../analysis/engines.ts';
import type { Context } from '../capture/model.ts';

type Remedies = Partial<Record<Engine, string>> & { raw: string };

const REMEDIES = {
  compile: {
    three:
      'Once the lights are set, `await renderer.compileAsync(scene, camera)`, then render the object for a few frames while loading: compiling alone leaves the first-draw stall. Keep the number of lights fixed and vary `intensity`. Don’t dispose of a material that you will need again.',
    babylon:
      'Create the material while loading, `await material.forceCompilationAsync(mesh)`, then render the mesh for a few frames: compiling alone leaves the first-draw stall. Set `Effect.PersistentMode = true` if materials are disposed of and made again.',
    playcanvas:
      'Show an entity with each material, in view of the camera, for a few frames while loading. Keep clustered lighting on, so that adding an omni light compiles nothing.',
    pixi: 'Render each filter for a few frames while loading.',
    phaser: 'Show an object with each filter for a few frames while loading.',
    unity: 'Show each prefab, with its real materials and lights, for a few frames while loading.',
    godot: 'Show each material and particle effect for a few frames while loading.',
    raw: 'While loading, link every program before querying any, poll `COMPLETION_STATUS_KHR`, and then draw with each one in the state that it will really be drawn in.',
  },
  lightCount: {
    three:
      'Add every light while loading, and switch one on or off with its `intensity`. Setting `visible = false` changes the count just as removing it does.',
    babylon:
      'Create every light while loading, and switch one on or off with its `intensity`, not with `setEnabled`.',
    playcanvas:
      'Keep clustered lighting on, and keep the number of directional lights fixed: vary their `intensity`.',
    raw: 'Build for the most lights that you need, and give the unused ones no intensity.',
  },
  sceneOption: {
    three:
      'Set fog, shadows, tone mapping, clipping and the environment while loading, and vary their strength instead of switching them. If the switch must stay, render a few frames in each state while loading.',
    raw: 'Make the setting a uniform and branch on it. If it must stay in the code, build and draw both variants while loading.',
  },
  restore: {
    raw: 'On `webglcontextrestored`, show the loading screen again while the programs are rebuilt. Contexts are mostly lost for lack of memory, so use fewer or smaller textures too.',
  },
  keepPrograms: {
    three:
      'Disposing of a program’s last material deletes the program. Reuse the material, or keep one of its kind undisposed.',
    babylon: 'Set `Effect.PersistentMode = true`, or reuse the material instead of disposing of it.',
    raw: 'Keep the program, in a map by its source, instead of deleting it and linking it again.',
  },
  sharePrograms: {
    pixi: 'Make programs with `GlProgram.from`, which returns the one that exists for the same source.',
    raw: 'Link each source once and share the program. Keep names, ids and comments that vary out of the source.',
  },
  warmWhatIsDrawn: {
    three:
      'Call `renderer.compileAsync` only once the lights, fog, environment and render target are as they will be in play, and leave out what is never shown.',
    babylon:
      'Give each material its textures and lights before its mesh is first rendered or `forceCompilationAsync` is called.',
    raw: 'Warm with the very defines that are used in play, and leave out programs that are never drawn.',
  },
  parallelCompile: {
    three:
      '`await renderer.compileAsync(object, camera, scene)` before adding the object. Turning off `checkShaderErrors` only moves the wait.',
    babylon: '`await material.forceCompilationAsync(mesh)` before showing the mesh.',
    playcanvas:
      'The engine waits for a program when it first draws with it, so show each material for a few frames while loading.',
    pixi: 'The engine waits for a program when it first draws with it, so render each filter while loading.',
    phaser:
      'Set `render.skipUnreadyShaders` in the game’s config: objects then appear once their shader is ready.',
    raw: 'Enable `KHR_parallel_shader_compile` and link every program first. Ask nothing about one, and draw a placeholder, until its `COMPLETION_STATUS_KHR` is true.',
  },
  upload: {
    three: 'Call `renderer.initTexture(texture)` while loading, or use a smaller or compressed texture.',
    babylon:
      'Create textures while loading and `await scene.whenReadyAsync()`, or use smaller or compressed ones.',
    playcanvas:
      'Load texture assets while loading, when they are also uploaded, or use smaller or compressed ones.',
    pixi: '`Assets.load` doesn’t upload: `import "pixi.js/prepare"` and `await renderer.prepare.upload(texture)` while loading. `texture.source.autoGarbageCollect = false` keeps an idle texture on the GPU.',
    phaser: 'Load images in `preload`, where each is uploaded as it arrives.',
    raw: 'Upload while loading, or in slices over several frames with `texSubImage2D` or `bufferSubData`. Decode images first with `createImageBitmap`.',
  },
  steadyUpload: {
    three: 'Set `texture.needsUpdate` only in frames where the picture has changed.',
    pixi: 'Update a texture only when its picture has changed, and use `BitmapText` for text that changes.',
    phaser:
      'Refresh a texture only when its picture has changed, and use `BitmapText` for text that changes.',
    raw: 'Upload only when the picture has changed, and only the part that did, with `texSubImage2D`.',
  },
  readback: {
    three: 'Read once, with `await renderer.readRenderTargetPixelsAsync(…)`.',
    babylon:
      'Pick with `scene.pick`, which reads nothing from the GPU. `readPixels` blocks even where it returns a promise.',
    playcanvas: 'Use `await picker.getSelectionAsync(…)` in place of `getSelection`.',
    pixi: 'Keep `renderer.extract` out of play: every form of it blocks.',
    phaser:
      '`snapshotPixel` blocks. For an image’s pixels use `textures.getPixel`, which doesn’t ask the GPU.',
    raw: 'Read into a `PIXEL_PACK_BUFFER`, set a `fenceSync`, and call `getBufferSubData` in a later frame, once the fence has signalled.',
  },
  screenshot: { raw: 'Take pictures of the canvas while play is paused, or of a smaller copy of it.' },
  query: {
    raw: 'Check errors and framebuffer status in debug builds only, and read limits once while loading.',
  },
  resolution: {
    three: 'Lower `renderer.setPixelRatio(…)`.',
    babylon: 'Raise `engine.setHardwareScalingLevel(…)`; 2 halves each side.',
    playcanvas: 'Lower `graphicsDevice.maxPixelRatio`, then call `app.resizeCanvas()`.',
    pixi: 'Lower `renderer.resolution`.',
    phaser: 'Use a smaller game size, with `scale.resize(width, height)`.',
    raw: 'Lower `canvas.width` and `canvas.height`, and let CSS scale the canvas up.',
  },
} satisfies Record<string, Remedies>;

export function engineFix(topic: keyof typeof REMEDIES, context: Context): string {
  const remedies: Remedies = REMEDIES[topic];
  return remedies[engineOf(context)] ?? remedies.raw;
}

/** A call that fetches pixels or data has another remedy than one that asks a question. */
export function syncFix(method: string | undefined, context: Context): string {
  if (/^(toDataURL|toBlob|convertToBlob)$/.test(method ?? '')) return engineFix('screenshot', context);
  return engineFix(method === 'readPixels' || method === 'getBufferSubData' ? 'readback' : 'query', context);
}
