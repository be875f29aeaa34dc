import assert from 'node:assert/strict';
import type { Browser } from 'puppeteer-core';
import type { Capture } from '../../src/capture/capture.ts';
import { startRecording } from '../../src/cli/recording.ts';
import type { Plant } from '../../test/support/score-planted.ts';

const RUN_TIMEOUT_MS = 180_000;
/** The browser reports a long frame's scripts a little after the frame. */
const DONE_POLL_MS = 500;

export interface PlantedRun {
  planted: Plant[];
  capture: Capture;
  lines: string[];
}

/** Records test/pages/planted as the CLI would. Without a count, it plants each kind once. */
export async function recordPlanted(
  browser: Browser,
  origin: string,
  seed: number,
  count?: number,
): Promise<PlantedRun> {
  const page = await browser.newPage();
  const recording = await startRecording(page);
  await page.goto(`${origin}/test/pages/planted/?seed=${seed}${count ? `&count=${count}` : ''}`);
  await page.waitForFunction('window.plantedDone', { polling: DONE_POLL_MS, timeout: RUN_TIMEOUT_MS });
  assert.equal(await page.evaluate('window.plantedError'), undefined, `Seed ${seed} could not be planted.`);
  const planted = (await page.evaluate('window.planted')) as Plant[];
  const lines = await recording.finish();
  await page.close();

  const { capture } = recording;
  const [document] = capture.documents;
  // With no frames recorded, no pause would be called a hitch either.
  const recordedUntilMs = document?.frames.at(-1)?.startMs ?? 0;
  assert.ok(recordedUntilMs >= planted.at(-1)!.endMs, `The recording of seed ${seed} ended early.`);
  assert.equal(document!.missingBatches, 0, `The recording of seed ${seed} has gaps.`);
  return { planted, capture, lines };
}
