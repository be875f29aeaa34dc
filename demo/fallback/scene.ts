import { backEnd } from '../../src/tiers/back-end.ts';
import { startingTier } from '../../src/tiers/starting-tier.ts';
import { playFrames } from '../shared/draw-gallery.ts';
import { element, mountPage } from '../shared/gallery.ts';
import { createAquarium } from '../shared/sprites/aquarium.ts';
import { playSprites } from '../shared/sprites/play.ts';
import { probeDevice } from './probe.ts';

const FISH = { low: 50, medium: 150, high: 300 };
const BACK_ENDS = {
  webgl2: { name: 'WebGL 2', mode: 'atlased' },
  webgl: { name: 'WebGL 1', mode: 'unoptimised' },
  '2d': { name: 'Canvas 2D', mode: 'canvas2d' },
} as const;

const device = probeDevice();
const [api, tier] = [backEnd(device), startingTier(device)];
const { name, mode } = BACK_ENDS[api.choice];
const count = FISH[tier.choice];
const gallery = mountPage('fallback', [
  element('p', { id: 'back-end' }, element('strong', {}, name), `. ${api.reason}`),
  element(
    'p',
    { id: 'tier' },
    element('strong', {}, `${count} fish, for the ${tier.choice} tier`),
    `. ${tier.reason}`,
  ),
]);

playSprites(
  { canvas: gallery.canvas, mode, count, play: playFrames(gallery) },
  createAquarium(count),
  api.choice === 'webgl',
);
