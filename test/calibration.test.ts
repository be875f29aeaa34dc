import { expect, test } from 'vitest';
import { Capture } from '../src/capture/capture.ts';
import type { CaptureEvent } from '../src/capture/schema.ts';
import { FrameFlag } from '../src/capture/tables.ts';
import { appControllerOf } from '../src/tiers/app-controller.ts';
import { calibrate, measureFrom } from '../src/tiers/calibration.ts';
import { traceOf } from '../src/tiers/capture-trace.ts';
import type { PolicyName } from '../src/tiers/catalogue.ts';
import { predictFrameMs } from '../src/tiers/cost-fit.ts';
import { DEFAULT_COST_MODEL } from '../src/tiers/cost-model.ts';
import { Drive } from '../src/tiers/drive.ts';
import type { LivePage } from '../src/tiers/live-page.ts';
import type { LiveQuality } from '../src/tiers/override.ts';
import { defaultSetup } from '../src/tiers/simulation.ts';
import { Vsync } from '../src/tiers/vsync.ts';
import { CONTEXT_ID, type FrameSpec, steady, syntheticBatch, syntheticCapture } from './support/synthetic.ts';

const FRAMES_PER_BATCH = 15;
/** A whole batch of frames is on its way when a change is asked for. */
const LATE_FRAMES = 20;
const RESIZE_MS = 400;

interface Scene {
  pixelRatio: number;
  workMs: (megapixels: number) => number;
  ignoresRatio?: boolean;
  flags?: number;
}

/** A page of 1000 × 500 CSS pixels on a 60 Hz display, whose every resize makes a long frame. */
function scriptedPage({ pixelRatio, workMs, ignoresRatio, flags }: Scene, maxBatches = 400) {
  const capture = new Capture();
  const vsync = new Vsync(60);
  const asked: LiveQuality[] = [];
  let [sequence, frameCount, nowMs, told, drawn, dueFrame] = [0, 0, 0, 0, 0, 0];

  function nextFrame(index: number): FrameSpec {
    const events: CaptureEvent[] = [];
    const ratio = Math.min(pixelRatio, asked.at(-1)?.pixelRatioCap ?? Infinity);
    const isChanging = frameCount + index >= dueFrame && ratio !== told;
    const isResizing = isChanging && !(ignoresRatio && drawn);
    if (isChanging) told = ratio;
    if (isResizing) drawn = ratio;
    const unknown = { cores: null, memoryGb: null, touchPoints: null, coarsePointer: null, saveData: null };
    const signals = { ...unknown, reducedMotion: null, reducedData: null, apis: [], pixelRatio: told };
    const size = { width: 1000 * drawn, height: 500 * drawn };
    if (isChanging) events.push({ type: 'device', atMs: nowMs, signals });
    if (isResizing) events.push({ type: 'resize', contextId: CONTEXT_ID, atMs: nowMs, ...size, stackId: 0 });
    const gpuMs = workMs(drawn ** 2 / 2);
    const intervalMs = isResizing ? RESIZE_MS : vsync.intervalMs(gpuMs);
    nowMs += intervalMs;
    return { intervalMs, gpuMs, flags, events: () => events };
  }

  function addBatch(): void {
    const startMs = nowMs;
    const batch = syntheticBatch(
      steady(FRAMES_PER_BATCH).map((_spec, index) => nextFrame(index)),
      startMs,
    );
    capture.add({ ...batch, sequence, events: batch.events.slice(sequence++ === 0 ? 0 : 1) });
    frameCount += FRAMES_PER_BATCH;
  }

  addBatch();
  const page: LivePage = {
    context: capture.contexts[0]!,
    async setQuality(quality) {
      asked.push(quality);
      dueFrame = frameCount + LATE_FRAMES;
    },
    async nextBatch() {
      if (sequence >= maxBatches) throw new Error('Stopped');
      addBatch();
    },
  };
  return { page, caps: () => asked.map(({ pixelRatioCap }) => pixelRatioCap), asked };
}

async function calibrated(scene: Scene) {
  const { page, ...rest } = scriptedPage(scene);
  const { fit, notes } = await calibrate(page, DEFAULT_COST_MODEL);
  return { ...rest, fit, notes: notes.map(({ id }) => id), context: page.context };
}

test('it measures each tier, and the resizes’ own long frames stay out of the fit', async () => {
  const { fit, notes, asked, context } = await calibrated({ pixelRatio: 3, workMs: (size) => 5 + 30 * size });
  expect(asked).toEqual([
    { tier: 'high', pixelRatioCap: 2, anisotropyCap: 8 },
    { tier: 'medium', pixelRatioCap: 1.5, anisotropyCap: 4 },
    { tier: 'low', pixelRatioCap: 1, anisotropyCap: 1 },
  ]);
  expect(notes).toEqual([]);
  expect(predictFrameMs(fit!, 1.5e6) / 50).toBeCloseTo(1, 1);
  // The resizes were ours, so the app has no controller.
  expect(appControllerOf(context).steps).toEqual([]);
  expect(appControllerOf(context).scaleBefore(Infinity)).toBeCloseTo(1 / 3);
});

test('at a pixel ratio of 1 it measures smaller sizes, and says so', async () => {
  const { fit, notes, caps } = await calibrated({ pixelRatio: 1, workMs: (size) => 160 * size });
  expect(caps()).toEqual([2, 1.5, 1, 0.75, 0.5]);
  expect(notes).toEqual(['same-size']);
  expect(fit!.msPerMegapixel / 160).toBeCloseTo(1, 1);
});

test('where only one tier is slow, it finds a second slow size', async () => {
  const { fit, caps } = await calibrated({ pixelRatio: 2, workMs: (size) => 14 * size });
  expect(caps()).toEqual([2, 1.5, 1, 1.75]);
  expect(fit!.basis).toBe('frames');
});

test.each<[string, Scene]>([
  ['vsync', { pixelRatio: 2, workMs: (size) => 4 * size }],
  ['no-reaction', { pixelRatio: 2, workMs: () => 30, ignoresRatio: true }],
  ['not-pixel-bound', { pixelRatio: 2, workMs: () => 25 }],
  ['poor-fit', { pixelRatio: 2, workMs: (size) => (size > 1.5 ? 150 : 20) }],
])('it notes %s', async (id, scene) => {
  const { fit, notes } = await calibrated(scene);
  expect(notes).toEqual([id]);
  expect(fit === null).toBe(id === 'no-reaction');
});

test('a lone hitch is left out of a measurement, and long frames that recur are counted', () => {
  const meanOf = (timesMs: number[]) =>
    measureFrom(traceOf(syntheticCapture(timesMs.map((intervalMs) => ({ intervalMs }))).contexts[0]!), 0)!
      .frameMs;
  const frames = (timeAt: (index: number) => number) =>
    Array.from({ length: 400 }, (_, index) => timeAt(index));
  expect(meanOf(frames((index) => (index === 50 ? 900 : 20)))).toBe(20);
  expect(meanOf(frames((index) => (index % 5 === 4 ? 120 : 20)))).toBeCloseTo(40, 0);
});

test('it gives up on a page that draws on demand', async () => {
  const scene = { pixelRatio: 2, workMs: () => 100, flags: FrameFlag.rested };
  await expect(calibrated(scene)).rejects.toThrow('too few frames in a row');
});

async function driven(policy: PolicyName, scene: Scene) {
  const { page, caps } = scriptedPage(scene, 150);
  const drive = new Drive(page, defaultSetup(policy));
  await expect(drive.run()).rejects.toThrow('Stopped');
  return { drive, caps: caps(), changes: drive.decisions.filter(({ kind }) => kind === 'change') };
}

test('a drive steps down until the page keeps up, and stays', async () => {
  const { drive, caps, changes } = await driven('percentile', { pixelRatio: 2, workMs: (size) => 25 * size });
  expect(caps).toEqual([2, 1.5, 1]);
  expect(changes.map(({ hasResized }) => hasResized)).toEqual([true, true]);
  expect(drive).toMatchObject({ tier: 'low', hasNoRoom: false, reversals: { timesMs: [] } });
  expect(drive.atTierMs).toBeGreaterThan(20_000);
  expect(drive.meanFrameMs).toBeCloseTo(1000 / 60);
});

test('slow frames that were already on their way don’t cause a second step', async () => {
  // 20 slow frames follow the decision, and slow-streak steps at 10.
  const { caps } = await driven('slow-streak', { pixelRatio: 1, workMs: (size) => (size > 0.4 ? 33 : 5) });
  expect(caps).toEqual([2, 0.75]);
});

test('a drive says when its tiers can’t change the size', async () => {
  const { drive, changes } = await driven('percentile', { pixelRatio: 1, workMs: () => 33 });
  expect(drive.hasNoRoom).toBe(true);
  expect(changes.map(({ hasResized }) => hasResized)).toEqual([false, false]);
});
