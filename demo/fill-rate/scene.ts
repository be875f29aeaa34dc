import { choiceLinks, chosen } from '../shared/draw-gallery.ts';
import { createFrameCounter } from '../shared/frames.ts';
import { CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX, element, mountPage } from '../shared/gallery.ts';
import { CONTROLLERS } from './controllers.ts';
import { createNebula } from './nebula.ts';

/** Too slow at full size and at three quarters, and quick enough at half. `?ms=` sets another. */
const FULL_SIZE_MS = 40;
const MAX_FULL_SIZE_MS = 500;

const names = Object.keys(CONTROLLERS) as (keyof typeof CONTROLLERS)[];
const name = chosen('controller', names) ?? 'none';
const size = element('output', {});
const gallery = mountPage('fill-rate', [
  choiceLinks('controller', names, name, (each) => CONTROLLERS[each].label),
  element('p', {}, CONTROLLERS[name].text),
  element('p', { className: 'meter' }, 'Pixels drawn', size),
]);
const { canvas } = gallery;
canvas.style.width = `${CANVAS_WIDTH_PX}px`;

function setScale(scale: number): void {
  const width = Math.round(CANVAS_WIDTH_PX * devicePixelRatio * scale);
  if (width === canvas.width && size.value) return;
  canvas.width = width;
  canvas.height = Math.round(CANVAS_HEIGHT_PX * devicePixelRatio * scale);
  size.value = `${canvas.width} × ${canvas.height}`;
}

setScale(1);
const nebula = createNebula(canvas);
const askedMs = Number(new URLSearchParams(location.search).get('ms'));
const layers = nebula.layersFor(askedMs > 0 ? Math.min(askedMs, MAX_FULL_SIZE_MS) : FULL_SIZE_MS);
const controller = CONTROLLERS[name].create();
const countFrame = createFrameCounter(gallery);
let previousMs: number | undefined;
let scale = 1;
// Time spent in a hidden tab is no frame.
document.addEventListener('visibilitychange', () => (previousMs = undefined));

requestAnimationFrame(function drawFrame(timeMs) {
  if (previousMs !== undefined) scale = controller(timeMs - previousMs);
  previousMs = timeMs;
  setScale(scale);
  nebula.draw(layers, timeMs / 1000);
  countFrame(timeMs);
  requestAnimationFrame(drawFrame);
});
