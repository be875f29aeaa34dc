// An app imports this from 'hitchscope/warmup'. docs/warmup.md has the commands that write the list.
import { startWarmup } from '../../src/warmup/runtime/index.ts';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import { isFixed, mountGallery } from '../shared/gallery.ts';
import './loading-bar.css';
import { createOrb, type DrawOrb, ORB_COUNT } from './orbs.ts';
import list from './warmup.json' with { type: 'json' };

const FRAMES_BETWEEN_ORBS = 15;

// Before the context is made.
const warmup = isFixed ? startWarmup(list) : undefined;

const gallery = mountGallery('loading-bar');
const countFrame = createFrameCounter(gallery);
const gl = gallery.canvas.getContext('webgl2', { antialias: false, depth: false })!;
gl.enable(gl.BLEND);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

if (warmup) {
  const bar = document.createElement('progress');
  const caption = document.createElement('span');
  const screen = Object.assign(document.createElement('label'), { className: 'loading' });
  screen.append(caption, bar);
  gallery.canvas.before(screen);
  warmup.onProgress(({ done, total, fraction }) => {
    bar.value = fraction;
    caption.textContent = total > 0 ? `Warming shaders: ${done} of ${total}` : 'Warming shaders';
  });
  await warmup.ready;
  screen.classList.add('done');
}

const orbs: DrawOrb[] = [createOrb(gl, 0)];

requestAnimationFrame(function drawFrame(timeMs) {
  requestAnimationFrame(drawFrame);
  if (
    orbs.length < ORB_COUNT &&
    window.sceneFrame === FAULT_FRAME + (orbs.length - 1) * FRAMES_BETWEEN_ORBS
  ) {
    performance.mark(`orb ${orbs.length + 1} appears`);
    orbs.push(createOrb(gl, orbs.length));
  }
  const timeSeconds = timeMs / 1000;
  gl.clear(gl.COLOR_BUFFER_BIT);
  orbs.forEach((drawOrb, index) => {
    const angleRad = timeSeconds * 0.6 + (index / (ORB_COUNT - 1)) * 2 * Math.PI;
    if (index === 0) drawOrb(0, 0, 0.26, timeSeconds);
    else drawOrb(Math.cos(angleRad) * 0.7, Math.sin(angleRad) * 0.62, 0.13, timeSeconds);
  });
  countFrame(timeMs);
});
