/** Whether to draw with WebGL 2, WebGL 1 or Canvas 2D. */
import { type DeviceFacts, type DeviceRule, firstRuling, type Ruling } from './device-facts.ts';

export type BackEnd = '2d' | 'webgl' | 'webgl2';

/** Their WebGL is slower than their Canvas 2D. Real strings read `Adreno (TM) 205` and `Mali-400 MP`. */
const OLD_GPU = /\bMali-4\d\d(?!\d)|\bAdreno\W*(TM\W*)?2\d\d(?!\d)|\bPowerVR\W+SGX/i;
/** Too small for an ordinary sprite sheet. */
const MIN_TEXTURE_SIZE = 2048;
/** At half resolution there is little left to turn down. */
const MIN_FPS = 30;
const HALF_RESOLUTION = 0.5;
/** Fewer don't pay for WebGL's setup. */
const MIN_SPRITES = 20;

function hasOldGpu({ renderer }: Pick<DeviceFacts, 'renderer'>): boolean {
  return OLD_GPU.test(renderer ?? '');
}

export const BACK_END_RULES: readonly DeviceRule<BackEnd>[] = [
  {
    id: 'no-webgl',
    text: 'No WebGL: Canvas 2D.',
    apply: ({ webgl }) => (webgl === 0 ? { choice: '2d', reason: 'There is no WebGL.' } : undefined),
  },
  {
    id: 'old-gpu',
    text: 'Only WebGL 1, on a Mali-4xx, Adreno 2xx or PowerVR SGX: Canvas 2D.',
    apply: (facts) =>
      facts.webgl === 1 && hasOldGpu(facts)
        ? { choice: '2d', reason: `There is only WebGL 1, on ${facts.renderer}.` }
        : undefined,
  },
  {
    id: 'small-textures',
    text: `Largest texture under ${MIN_TEXTURE_SIZE}: Canvas 2D.`,
    apply: ({ maxTextureSize }) =>
      (maxTextureSize ?? Infinity) < MIN_TEXTURE_SIZE
        ? { choice: '2d', reason: `The largest texture is ${maxTextureSize}.` }
        : undefined,
  },
  {
    id: 'highest',
    text: 'Otherwise the highest WebGL.',
    apply: ({ webgl }) => ({
      choice: webgl === 2 ? 'webgl2' : 'webgl',
      reason: `WebGL ${webgl} is the highest on offer.`,
    }),
  },
];

export function backEnd(facts: DeviceFacts): Ruling<BackEnd> {
  return firstRuling(BACK_END_RULES, facts);
}

/** A running WebGL app. Null is unknown. */
export interface RunningFacts extends Pick<DeviceFacts, 'renderer'> {
  api: Exclude<BackEnd, '2d'>;
  meanFps: number | null;
  /** Of each side. */
  resolutionScale: number;
  sprites: number | null;
}

/** Why a running app should move to Canvas 2D. Empty if it shouldn't. */
export function canvas2dAdvice(facts: RunningFacts): string[] {
  const { api, meanFps, resolutionScale, sprites, renderer } = facts;
  const reasons = [
    meanFps !== null &&
      meanFps < MIN_FPS &&
      resolutionScale <= HALF_RESOLUTION &&
      `The mean is ${meanFps.toFixed(1)} fps, under ${MIN_FPS}, at half resolution or less.`,
    hasOldGpu(facts) && `WebGL is slow on ${renderer}.`,
    api === 'webgl' &&
      (sprites ?? Infinity) < MIN_SPRITES &&
      `Fewer than ${MIN_SPRITES} sprites gain nothing from WebGL 1, and there are about ${sprites}.`,
  ];
  return reasons.filter((reason) => reason !== false);
}
