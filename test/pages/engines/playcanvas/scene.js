// fix=draw: the late box is enabled for the first frame.
import * as pc from 'playcanvas';
import {
  beginFrame,
  canvas,
  endFrame,
  fix,
  loadingScreen,
  objectCount,
  paintTiles,
  placeOnDisc,
  shownLooks,
} from '../harness.js';

const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false } });
const device = app.graphicsDevice;

// app.stats holds the previous frame's draws; the device holds those since.
// Programs are left out: only the debug and profiler builds count links.
let earlierDraws = 0;
app.on('frameupdate', () => (earlierDraws += app.stats.drawCalls.total));
window.engineCounts = () => ({ draws: earlierDraws + device._drawCallsPerFrame });

function addEntity(componentType, componentOptions) {
  const entity = new pc.Entity();
  entity.addComponent(componentType, componentOptions);
  app.root.addChild(entity);
  return entity;
}

function createMaterial(properties) {
  const material = Object.assign(new pc.StandardMaterial(), properties);
  material.update();
  return material;
}

function addBox(material, side) {
  const box = addEntity('render', { type: 'box', material });
  box.setLocalScale(side, side, side);
  return box;
}

const camera = addEntity('camera', { clearColor: pc.Color.BLACK });
camera.setPosition(0, 0, 14);
addEntity('light', { type: 'directional' }).setEulerAngles(60, 20, 0);

const materials = paintTiles(6).map((tile) => {
  const diffuseMap = new pc.Texture(device, { width: tile.width, height: tile.height });
  diffuseMap.setSource(tile);
  return createMaterial({ diffuseMap });
});
const count = objectCount(300);
const boxes = Array.from({ length: count }, (_, index) => {
  const box = addBox(materials[index % materials.length], 0.25);
  const { x, y } = placeOnDisc(index, count);
  box.setPosition(x * 8, y * 5, 0);
  return box;
});

const lateBoxes = shownLooks([
  { clearCoat: 1 },
  { useSheen: true },
  { blendType: pc.BLEND_NORMAL, opacity: 0.7 },
  { useIridescence: true, iridescence: 1 },
]).map((look) => addBox(createMaterial({ useMetalness: true, metalness: 0.2, ...look }), 2));
const enableLateBoxes = (isEnabled) => lateBoxes.forEach((box, look) => (box.enabled = isEnabled(look)));
enableLateBoxes(() => fix === 'draw');
app.once('frameend', () => enableLateBoxes(() => false));

app.on('update', () => {
  const angleDeg = beginFrame((look) => enableLateBoxes((each) => each === look)) * pc.math.RAD_TO_DEG;
  boxes.forEach((box, index) => box.setEulerAngles(angleDeg + index * 57, angleDeg, 0));
});
app.on('frameend', () => endFrame(() => pc.AppBase.cancelTick(app)));
void loadingScreen().then(() => app.start());
