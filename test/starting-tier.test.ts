import { expect, test } from 'vitest';
import { runningAdvice } from '../src/analysis/device/running.ts';
import { backEnd, canvas2dAdvice, type RunningFacts } from '../src/tiers/back-end.ts';
import type { DeviceFacts } from '../src/tiers/device-facts.ts';
import { factsUnder } from '../src/tiers/profile-facts.ts';
import { builtInProfile } from '../src/tiers/profiles.ts';
import { startingTier } from '../src/tiers/starting-tier.ts';
import { CONTEXT_ID, type FrameSpec, steady, syntheticCapture } from './support/synthetic.ts';

const DESKTOP: DeviceFacts = {
  cores: 8,
  memoryGb: 8,
  coarsePointer: false,
  reducedMotion: false,
  reducedData: null,
  saveData: false,
  webgl: 2,
  renderer: 'A discrete GPU',
  maxTextureSize: 16_384,
  hasHighp: true,
};

test.each<[Partial<DeviceFacts>, string, string]>([
  [{}, 'high', 'otherwise'],
  [{ maxTextureSize: 8192, cores: 5, memoryGb: 5 }, 'high', 'otherwise'],
  [{ maxTextureSize: 8191 }, 'low', 'weak-gpu'],
  [{ hasHighp: false }, 'low', 'weak-gpu'],
  [{ webgl: 0, maxTextureSize: null, hasHighp: null }, 'low', 'weak-gpu'],
  [{ coarsePointer: true, maxTextureSize: 4096 }, 'low', 'weak-gpu'],
  [{ coarsePointer: true, cores: 6, memoryGb: 6 }, 'medium', 'coarse-pointer'],
  [{ coarsePointer: true, cores: 64, memoryGb: 32 }, 'medium', 'coarse-pointer'],
  [{ coarsePointer: true, cores: 5 }, 'low', 'coarse-pointer'],
  [{ coarsePointer: true, memoryGb: 4 }, 'low', 'coarse-pointer'],
  [{ coarsePointer: true, memoryGb: null }, 'low', 'coarse-pointer'],
  [{ cores: 4 }, 'medium', 'modest'],
  [{ memoryGb: 4 }, 'medium', 'modest'],
  [{ cores: 1, memoryGb: 0.5 }, 'medium', 'modest'],
  [{ memoryGb: null }, 'medium', 'modest'],
  [{ cores: null }, 'medium', 'modest'],
  [{ reducedMotion: true }, 'low', 'preference'],
  [{ reducedData: true }, 'low', 'preference'],
  [{ saveData: true, hasHighp: false }, 'low', 'preference'],
])('a desktop with %j starts at %s', (changes, choice, rule) => {
  expect(startingTier({ ...DESKTOP, ...changes })).toMatchObject({ choice, rule });
});

test.each<[Partial<DeviceFacts>, string, string]>([
  [{}, 'webgl2', 'highest'],
  [{ webgl: 1 }, 'webgl', 'highest'],
  [{ webgl: 0 }, '2d', 'no-webgl'],
  [{ webgl: 1, renderer: 'Mali-450 MP' }, '2d', 'old-gpu'],
  [{ webgl: 1, renderer: 'Adreno (TM) 205' }, '2d', 'old-gpu'],
  [{ webgl: 1, renderer: 'ANGLE (Qualcomm, Adreno 225, OpenGL ES 2.0)' }, '2d', 'old-gpu'],
  [{ webgl: 1, renderer: 'PowerVR SGX 544MP' }, '2d', 'old-gpu'],
  [{ webgl: 2, renderer: 'Mali-400 MP' }, 'webgl2', 'highest'],
  [{ webgl: 1, renderer: 'Adreno (TM) 320' }, 'webgl', 'highest'],
  [{ webgl: 1, renderer: 'Mali-T400' }, 'webgl', 'highest'],
  [{ webgl: 1, renderer: 'PowerVR Rogue GE8320' }, 'webgl', 'highest'],
  [{ maxTextureSize: 2047 }, '2d', 'small-textures'],
  [{ maxTextureSize: 2048 }, 'webgl2', 'highest'],
])('a desktop with %j draws with %s', (changes, choice, rule) => {
  expect(backEnd({ ...DESKTOP, ...changes })).toMatchObject({ choice, rule });
});

test.each([
  ['low', 'low', 'webgl2'],
  ['medium', 'medium', 'webgl2'],
  ['high', 'high', 'webgl2'],
  ['mali-400', 'low', '2d'],
  ['webgl1-only', 'medium', 'webgl'],
  ['no-webgl', 'low', '2d'],
  ['reduced-motion', 'low', 'webgl2'],
  ['reduced-data', 'low', 'webgl2'],
])('on a modest laptop, the profile %s lands on %s and %s', (name, tier, api) => {
  const facts = factsUnder(builtInProfile(name)!, { ...DESKTOP, cores: 2, maxTextureSize: 8192 });
  expect([startingTier(facts).choice, backEnd(facts).choice]).toEqual([tier, api]);
});

test.each<[Partial<RunningFacts>, number]>([
  [{}, 0],
  [{ meanFps: 29.9, resolutionScale: 0.5 }, 1],
  [{ meanFps: 30, resolutionScale: 0.5 }, 0],
  [{ meanFps: 10, resolutionScale: 0.75 }, 0],
  [{ meanFps: null, resolutionScale: 0.5 }, 0],
  [{ renderer: 'Adreno (TM) 205' }, 1],
  [{ sprites: 19 }, 1],
  [{ sprites: 20 }, 0],
  [{ sprites: 19, api: 'webgl2' }, 0],
])('a running app with %j has %i reasons for Canvas 2D', (changes, reasons) => {
  const running = { api: 'webgl', renderer: null, meanFps: 60, resolutionScale: 1, sprites: null } as const;
  expect(canvas2dAdvice({ ...running, ...changes })).toHaveLength(reasons);
});

test('a capture that is still slow after halving its canvas is advised Canvas 2D', () => {
  const sized = (width: number): FrameSpec => ({
    events: (atMs) => [{ type: 'resize', contextId: CONTEXT_ID, atMs, width, height: width / 2, stackId: 0 }],
  });
  const adviceAt = (width: number) =>
    runningAdvice(
      syntheticCapture([sized(802), ...steady(10), sized(width), ...steady(40, { intervalMs: 40 })])
        .contexts[0]!,
    );
  expect(adviceAt(402)).toEqual([expect.stringContaining('25.0 fps')]);
  expect(adviceAt(600)).toEqual([]);
});
