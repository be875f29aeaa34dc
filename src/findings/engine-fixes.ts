/** Each engine's own remedy. `raw` serves wherever an engine has none of its own, unless it is a closed one. */
import type { Opportunity } from '../analysis/batching/opportunities.ts';
import { BIT } from '../analysis/batching/reasons.ts';
import { type ClosedEngine, type Engine, ENGINE_NAMES, engineBehind, isClosed } from '../analysis/engines.ts';
import type { Context, Program } from '../capture/model.ts';
import { CLOSED_REMEDIES } from './closed-engine-fixes.ts';

type Remedies = Partial<Record<Exclude<Engine, ClosedEngine>, string>> & { raw: string };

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
    raw: 'While loading, link every program before querying any, poll `COMPLETION_STATUS_KHR` where the browser has `KHR_parallel_shader_compile`, and then draw with each one in the state that it will really be drawn in.',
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
    raw: 'Build each with the very defines that it is drawn with. Leave out those that are never drawn, or build them when the feature that needs them is switched on.',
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
  instance: {
    three:
      'Replace the meshes with one `InstancedMesh` for each geometry and material. Place each copy with `setMatrixAt`, and colour it with `setColorAt`.',
    babylon:
      'Keep one mesh, and give it the others as thin instances: `mesh.thinInstanceSetBuffer("matrix", matrices, 16)`. `mesh.createInstance` keeps each one a node.',
    playcanvas:
      'Keep one mesh instance, and give it every copy’s matrix with `meshInstance.setInstancing(vertexBuffer)`. Or put the entities in one batch group, with `app.batcher.addGroup` and `batchGroupId`.',
    pixi: 'Use sprites, or a `ParticleContainer`, which batch by themselves. For a `Mesh` with its own shader, use instanced attributes and set the geometry’s `instanceCount`.',
    phaser: 'Put the copies in one `SpriteGPULayer`, or use images, which batch by themselves.',
    raw: 'Move what differs into attributes with `vertexAttribDivisor(location, 1)`, and draw all the copies with one `drawArraysInstanced` or `drawElementsInstanced`. WebGL 1 has these in `ANGLE_instanced_arrays`.',
  },
  merge: {
    three:
      'Join the geometries with `mergeGeometries` from `BufferGeometryUtils`, and draw them as one mesh.',
    babylon: 'Join the meshes with `Mesh.MergeMeshes`.',
    playcanvas: 'Put the entities in one batch group, with `app.batcher.addGroup` and `batchGroupId`.',
    pixi: 'Set `graphics.context.batchMode = "batch"` on large graphics, and use fewer render groups: each ends a batch.',
    raw: 'Put their vertices in one buffer, one after another, and draw it with one call.',
  },
  'multi-draw': {
    three:
      'Put the meshes in one `BatchedMesh`, where each can still move. Those that never move can be joined with `mergeGeometries`.',
    babylon:
      'Join meshes that never move with `Mesh.MergeMeshes`. For copies of one mesh, keep one and use `mesh.thinInstanceSetBuffer("matrix", matrices, 16)`.',
    playcanvas:
      'Put the entities in one batch group with `app.batcher.addGroup`, a dynamic one if they move. For parts of one mesh, use `meshInstance.setMultiDraw`.',
    pixi: 'Set `graphics.context.batchMode = "batch"` on large graphics, and use fewer render groups: each ends a batch.',
    raw: 'Put the meshes in one buffer and draw their ranges with one call of `WEBGL_multi_draw`. The shader can look up what differs by `gl_DrawID`.',
  },
  stream: {
    phaser: 'Raise `render.batchSize` in the game’s config, so that a batch holds more before it is drawn.',
    raw: 'Gather the vertices of all these draws in one larger buffer, upload it once, and draw it with one call.',
  },
  atlas: {
    three:
      'Pack the images into one texture that one material uses, and move each geometry’s UVs to its part. Instances need their part as an `InstancedBufferAttribute`, or a layer of a `DataArrayTexture`.',
    babylon: 'Pack the meshes’ textures with `TexturePacker`, so that they can share one material.',
    playcanvas:
      'Pack the images into one texture that one material uses, and move each mesh’s UVs to its part. Sprites take a `TextureAtlas`.',
    pixi: 'Pack the images into a `Spritesheet`, and load that with `Assets.load`.',
    phaser:
      'Pack the images into an atlas, and load it with `this.load.atlas`. That matters most on phones, where `autoMobileTextures` allows one texture a batch.',
    raw: 'Pack the images into one texture, or the layers of a `TEXTURE_2D_ARRAY`, and give each object its part as an attribute.',
  },
  sort: {
    three: 'Give the objects of each material one `renderOrder`, then instance or merge them.',
    babylon: 'Give the meshes of each material one `alphaIndex`, then instance or merge them.',
    playcanvas:
      'Give the mesh instances of each material one `drawOrder`, in a layer with `SORTMODE_MANUAL`, then put them in a batch group.',
    pixi: 'Keep children with the same blend mode and shader next to each other, or give them one `zIndex`. They then batch by themselves.',
    phaser:
      'Give objects with the same blend mode and shader one depth, with `setDepth`. They then batch by themselves.',
    raw: 'Sort the draws by program, state and texture, then instance or merge each group.',
  },
  mergeVariants: {
    three:
      'Give both materials the same features: a plain white `map` where one has none, and the same `vertexColors`, `flatShading` and `side`.',
    babylon: 'Give both materials the same features, such as a plain white texture where one has none.',
    playcanvas: 'Give both materials the same features, such as a plain white map where one has none.',
    raw: 'Make the define a uniform or an attribute and branch on it, or bind a neutral texture where a map is missing.',
  },
  cacheLayer: {
    three: 'Render the layer once into a `WebGLRenderTarget`, and show its texture on one quad.',
    babylon:
      'Render the layer into a `RenderTargetTexture` whose `refreshRate` is `REFRESHRATE_RENDER_ONCE`, and show that.',
    playcanvas:
      'Render the layer once with a camera that has a `renderTarget`, disable that camera, and show the texture.',
    pixi: 'Put the layer in a container and call `container.cacheAsTexture(true)`. Call `updateCacheTexture()` when it changes.',
    phaser:
      'Draw the layer once into a `RenderTexture`, with `draw` and then `render`. For a tile map, use a `TilemapGPULayer`.',
    raw: 'Draw the layer once into a framebuffer’s texture, and draw that texture in each frame until the layer changes.',
  },
  unchangedTarget: {
    three:
      'For a shadow map, set `light.shadow.autoUpdate = false`, and `light.shadow.needsUpdate = true` when something moves. Render your own targets only when their contents change.',
    babylon:
      'Set the target’s `refreshRate` to `RenderTargetTexture.REFRESHRATE_RENDER_ONCE`, and call `resetRefreshCounter()` when something moves. A shadow’s target is `shadowGenerator.getShadowMap()`.',
    playcanvas:
      'For a shadow map, set the light’s `shadowUpdateMode` to `SHADOWUPDATE_THISFRAME` whenever something moves. Enable a target’s camera only when its contents change.',
    pixi: 'Render to the texture only when its contents change. For a filtered container, use `cacheAsTexture(true)` on its parent.',
    raw: 'Keep the texture, and draw into it again only when one of its inputs has changed.',
  },
  unreadTarget: {
    three:
      'Stop rendering to the target while nothing shows it. For a shadow that nothing receives, turn off the light’s `castShadow`.',
    babylon: 'Take the target out of `scene.customRenderTargets` while nothing shows it, or dispose of it.',
    playcanvas:
      'Disable the target’s camera while nothing shows it. For a shadow that nothing receives, turn off the light’s `castShadows`.',
    raw: 'Skip the pass in frames that don’t use its result.',
  },
  redundantCalls: {
    raw: 'Remember what is bound and set, and skip a call that would set it again. Write a uniform only when its value has changed: each program keeps its own.',
  },
  undrawnTextures: {
    three:
      'Call `renderer.initTexture` only for what this scene shows, and `texture.dispose()` for the rest.',
    babylon:
      'A `Texture` is uploaded as soon as it has loaded, so create it only for the scene that shows it.',
    playcanvas:
      'Turn off `preload` for these assets, and call `app.assets.load(asset)` for the scene that shows them.',
    pixi: 'Give `renderer.prepare.upload` only what this scene shows, and `Assets.unload` the rest.',
    phaser:
      'Every loaded image is uploaded at once, so load each in the `preload` of the scene that shows it.',
    raw: 'Upload each with the scene that shows it, or leave it out.',
  },
  duplicateTextures: {
    three:
      'Load each file once and share the `Texture`. `texture.clone()` shares the upload too, as long as its filters, wrapping and `flipY` stay the same.',
    babylon: 'Load each file once and share the `Texture` between materials.',
    playcanvas: 'Make one asset for each file, and share its `resource`.',
    pixi: 'Get each file from `Assets.load` under one URL, and make variations with `new Texture({ source, frame })`.',
    phaser: 'Load each file under one key, and add frames to that texture for variations.',
    raw: 'Keep textures in a map by URL, and upload each image once.',
  },
  dispose: {
    three:
      'Call `dispose()` on each texture, render target and geometry that you are done with. Removing a mesh from the scene frees nothing.',
    babylon:
      'Call `mesh.dispose(false, true)`, which frees its material and textures too, and `dispose()` on textures of your own.',
    playcanvas:
      'Call `destroy()` on textures, meshes and render targets of your own, and `asset.unload()` on assets.',
    pixi: 'Call `texture.destroy(true)`, or `Assets.unload`, and `destroy()` on each `Text` and `Graphics` that you are done with.',
    phaser:
      'Call `this.textures.remove(key)`, and `destroy()` on each `Text` and `RenderTexture` that you are done with.',
    raw: 'Call `deleteTexture`, `deleteRenderbuffer` or `deleteBuffer` on what you are done with, or write into the one that you have.',
  },
} satisfies Record<string, Remedies>;

export type Topic = keyof typeof REMEDIES;

/** These are about the canvas, which the page holds whatever draws in it. */
const ANY_ENGINE: ReadonlySet<Topic> = new Set(['screenshot', 'restore']);

function remedyOf(topic: Topic, engine: Engine): string | undefined {
  const remedies: Remedies = REMEDIES[topic];
  if (!isClosed(engine)) return remedies[engine] ?? remedies.raw;
  return CLOSED_REMEDIES[engine][topic] ?? (ANY_ENGINE.has(topic) ? remedies.raw : undefined);
}

/** False where the engine leaves its user nothing to do about it. */
export function hasFix(topic: Topic, context: Context, program?: Program): boolean {
  return remedyOf(topic, engineBehind(context, program)) !== undefined;
}

/** With a program, the fix is for whoever made that, where engines share a context. */
export function engineFix(topic: Topic, context: Context, program?: Program): string {
  const engine = engineBehind(context, program);
  return (
    remedyOf(topic, engine) ??
    `That is up to ${ENGINE_NAMES[engine]}, and Hitchscope knows of no setting that changes it.`
  );
}

/** A call that fetches pixels or data has another remedy than one that asks a question. */
export function syncFix(method: string | undefined, context: Context): string {
  if (/^(toDataURL|toBlob|convertToBlob)$/.test(method ?? '')) return engineFix('screenshot', context);
  return engineFix(method === 'readPixels' || method === 'getBufferSubData' ? 'readback' : 'query', context);
}

export function batchingTopic({ kind, differenceBits }: Opportunity): Topic {
  return kind === 'merge' && differenceBits & BIT.rewrite ? 'stream' : kind;
}

export function batchingFix(opportunity: Opportunity, context: Context): string {
  return engineFix(batchingTopic(opportunity), context, opportunity.draws[0]!.program);
}
