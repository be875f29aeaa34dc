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
  return engineFix(method === 'readPixels' || method === 'getBufferSubData' ? 'readback' : 'query', context);
}
