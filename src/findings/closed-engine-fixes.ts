/** Remedies for the engines whose users never reach WebGL. A topic that is missing has none that they can follow. */
import type { ClosedEngine } from '../analysis/engines.ts';
import type { Topic } from './engine-fixes.ts';

type Remedies = Partial<Record<Topic, string>>;

/** The engine decides how draws are joined, so one change serves for every way of joining them. */
function joining(remedy: string): Remedies {
  return { instance: remedy, merge: remedy, 'multi-draw': remedy };
}

const FEWER_LAYERS =
  'The map draws each layer once for each tile. Make layers that differ only in filter and paint into one, with a `match` expression, and use fewer sources.';

const MAP: Remedies = {
  compile:
    'The map builds a program for each type of layer, and another when a paint property turns data-driven. There is no call to warm one, so put the layer in the first style, with the expressions that it will have and a feature in view, and fade it in with an opacity just above 0.',
  sceneOption:
    'Terrain and the globe each have their own copy of every program. Switch them on in the first style, or during a transition that hides the pause.',
  upload:
    'Change few features with the source’s `updateData`, or with `setFeatureState`, in place of `setData`. Keep images and sprites small.',
  steadyUpload:
    'Set `animate: false` on a canvas source that is at rest, and call `map.updateImage` only for a change.',
  readback:
    'With terrain, finding the place under the pointer reads from the GPU. Call `unproject` and `queryRenderedFeatures` on a click, not at every move.',
  resolution: 'Lower the map’s `pixelRatio`, with `map.setPixelRatio(…)`.',
  dispose:
    'Tiles stay cached until `maxTileCacheSize` is reached, so lower that. Call `removeSource` and `removeImage` for what you are done with.',
  ...joining(FEWER_LAYERS),
  sort: FEWER_LAYERS,
};

export const CLOSED_REMEDIES: Record<ClosedEngine, Remedies> = {
  maplibre: MAP,
  mapbox: {
    ...MAP,
    resolution: 'Make the map’s container smaller, or show fewer layers that cover all of it.',
    upload:
      'Use `setFeatureState` for a change to few features, in place of `setData`. Keep images and sprites small.',
  },
  deck: {
    compile:
      'Draw a layer of each class, with its real `extensions` and one object, for a few frames while loading. Afterwards hide it with `visible: false` instead of leaving it out of `layers`.',
    keepPrograms:
      'Hide a layer with `visible: false` instead of leaving it out of `layers`, and keep its `id` the same.',
    lightCount: 'Make the `LightingEffect` once, with every light, and vary their `intensity`.',
    sceneOption: 'Set `effects` and each layer’s `extensions` while loading, and vary their props instead.',
    upload:
      'Keep `data` the same object until it changes, name changed accessors in `updateTriggers`, and add new data as a layer of its own.',
    steadyUpload: 'Keep a layer’s `image` or `iconAtlas` the same object until its picture changes.',
    readback:
      'Use `deck.pickObjectAsync` in place of `pickObject`, and set `pickable` only on the layers that need it.',
    resolution: 'Set `useDevicePixels` to `false`, or to a lower ratio.',
    dispose:
      'Lower a `TileLayer`’s `maxCacheSize`, and call `deck.finalize()` on a deck that you are done with.',
    duplicateTextures:
      'Give the layers one `Texture`, made with `device.createTexture`, in place of a URL each.',
    atlas: 'Pack the images into one `iconAtlas`, and draw them with one `IconLayer`.',
    ...joining(
      'Each layer is a draw. Put the data of layers of one class into one layer, and tell its objects apart with accessors.',
    ),
  },
  cesium: {
    compile:
      'There is no call to warm a program. Show one object of each kind, such as a label, a box or a model, in view for a few frames while loading, and then hide it with `show = false`.',
    keepPrograms:
      'Hide an entity or primitive with `show = false` instead of removing it and adding it again.',
    sceneOption: 'Set shadows, lighting, fog and HDR while loading, and leave them as they are.',
    upload:
      'Raise `maximumScreenSpaceError` on the globe or the tileset, so that fewer tiles arrive at once, and give models smaller or KTX2 textures.',
    readback:
      'Use `await scene.pickAsync(…)` in place of `scene.pick`, and pick on a click, not at every move.',
    resolution: 'Lower the viewer’s `resolutionScale`, or `scene.msaaSamples`.',
    dispose:
      'Tiles stay cached up to `globe.tileCacheSize` and a tileset’s `cacheBytes`, so lower those. Remove the primitives that you are done with.',
    ...joining(
      'Give one `Primitive` many `GeometryInstance`s, and keep points, labels and billboards in one collection each. For tiles, raise `maximumScreenSpaceError`.',
    ),
  },
  skia: {
    compile:
      'Skia builds a program for each new mix of shape, paint, clip and filter. Draw each mix once while loading, on the real surface, and flush it.',
    upload: 'Draw each image once while loading, which uploads it, or use a smaller one.',
    steadyUpload:
      'Keep the `Image`, and call `surface.updateTextureFromSource` only when its picture has changed.',
    readback: 'Keep `readPixels` out of play. Test for hits on the geometry, with `path.contains`.',
    resolution: 'Lower `canvas.width` and `canvas.height`, and let CSS scale the canvas up.',
    dispose:
      'Call `delete()` on each `Image` and `Surface` that you are done with. Skia’s own cache grows up to `setResourceCacheLimitBytes`.',
    duplicateTextures: 'Decode each file once, and share the `Image`.',
    atlas: 'Pack the images into one, and draw its parts with `canvas.drawAtlas`.',
    sort: 'Skia joins shapes of one kind and paint only if few others come between. Draw those one after another.',
    cacheLayer: 'Draw the layer once on `surface.makeSurface(…)`, and then draw its `makeImageSnapshot()`.',
    ...joining(
      'Skia joins shapes of one kind only under the same clip and shader, so change those less often.',
    ),
  },
  rive: {
    compile:
      'Rive builds programs for features such as clipping and blend modes as it first meets them. Play through the artboard once while loading.',
    upload: 'Use smaller images in the `.riv` file.',
    resolution: 'Pass a lower pixel ratio to `resizeDrawingSurfaceToCanvas(…)`.',
    dispose: 'Call `cleanup()` on each `Rive` that you are done with.',
  },
  unity: {
    compile: 'Show each prefab, with its real materials and lights, for a few frames while loading.',
    lightCount: 'Add every light while loading, and switch one on or off with its intensity.',
    sceneOption:
      'Set fog, shadows and shader keywords while loading, or show a few frames in each state then.',
    upload: 'Load textures and meshes with the scene, or use smaller or compressed ones.',
    readback: 'Keep `ReadPixels` out of play.',
    resolution: 'Lower `devicePixelRatio` in the config that `createUnityInstance` is given.',
    dispose: 'Destroy the textures and meshes that you make, and release each `RenderTexture`.',
    instance: 'Tick Enable GPU Instancing on the material.',
    merge: 'Mark the objects as static, for static batching.',
    'multi-draw': 'Mark the objects that never move as static, for static batching.',
    atlas: 'Pack the sprites into a Sprite Atlas.',
  },
  godot: {
    compile: 'Show each material and particle effect for a few frames while loading.',
    upload: 'Preload textures and meshes with the scene, or use smaller or compressed ones.',
    readback: 'Keep `get_image()` out of play.',
    resolution: 'Lower the viewport’s `scaling_3d_scale`, or its size.',
    dispose: 'Free the nodes that you are done with, and keep no reference to their resources.',
    instance: 'Draw the copies with one `MultiMesh`.',
    merge: 'Join the meshes that never move into one.',
    'multi-draw': 'Join the meshes that never move into one.',
    atlas: 'Pack the sprites into one sheet, and use an `AtlasTexture` for each.',
  },
};
