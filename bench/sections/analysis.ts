/** Whether analysis slows as a capture grows. The capture is a recording of the planted page, repeated. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { HitchFinder } from '../../src/analysis/hitch-finder.ts';
import { median } from '../../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { Capture } from '../../src/capture/capture.ts';
import { encodeCapture } from '../../src/capture/file.ts';
import { batchSchema, parseJson } from '../../src/capture/schema.ts';
import { writeAtomically } from '../../src/cli/files.ts';
import type { Report } from '../../src/report/report-types.ts';
import { projectPath, withBrowser, withServer } from '../support/browser.ts';
import { type RepeatedRecording, repeatRecording } from '../support/long-capture.ts';
import { recordPlanted } from '../support/planted.ts';
import type { Row, Section } from '../support/section.ts';
import { mean } from '../support/statistics.ts';

const MINUTE_MS = 60_000;
const SEED = 1;
const PLANT_COUNT = 12;
/** "The same", with room for a larger heap's collections and for noise. */
const ALLOWED_GROWTH = 1.5;

function passesIn(recording: RepeatedRecording, minutes: number): number {
  return Math.ceil((minutes * MINUTE_MS) / recording.passMs);
}

/** Does for each batch what the background does, short of storing it. Returns mean times of one batch. */
function timeBatches(recording: RepeatedRecording, minutes: number): { firstMs: number; lastMs: number } {
  const capture = new Capture();
  const finder = new HitchFinder(capture, DEFAULT_THRESHOLDS);
  const passCount = passesIn(recording, minutes);
  const passes = Array.from({ length: passCount }, () => ({ timesMs: [] as number[], hitchUpdates: 0 }));
  for (const { line, pass } of recording.linesOf(passCount)) {
    const startMs = performance.now();
    capture.add(parseJson(batchSchema, line));
    const hitches = finder.update();
    passes[pass]!.timesMs.push(performance.now() - startMs);
    passes[pass]!.hitchUpdates += hitches.length;
  }
  assert.equal(capture.documents[0]!.missingBatches, 0);
  assert.ok(passes.at(-1)!.hitchUpdates > 0, 'No hitch was found in the last minute.');
  // Whole passes, so that both minutes hold the same batches.
  const minutePasses = passesIn(recording, 1);
  const meanMs = (some: typeof passes): number => mean(some.flatMap(({ timesMs }) => timesMs));
  return { firstMs: meanMs(passes.slice(0, minutePasses)), lastMs: meanMs(passes.slice(-minutePasses)) };
}

function batchRows(recording: RepeatedRecording, repeats: number): Row[] {
  // Cold code would slow the first minute, and so hide any growth.
  timeBatches(recording, 20);
  const hours = Array.from({ length: repeats }, () => timeBatches(recording, 60));
  const firstMs = median(hours.map((hour) => hour.firstMs));
  const lastMs = median(hours.map((hour) => hour.lastMs));
  return [
    { measure: 'a batch in the first minute', value: `${firstMs.toFixed(3)} ms` },
    {
      measure: 'a batch in the sixtieth minute',
      value: `${lastMs.toFixed(3)} ms (${(lastMs / firstMs).toFixed(2)} times)`,
      target: {
        text: `the same (within ${ALLOWED_GROWTH} times)`,
        isMet: lastMs <= ALLOWED_GROWTH * firstMs,
      },
    },
  ];
}

async function reportRow(title: string, lines: readonly string[], repeats: number): Promise<Row> {
  const folder = await mkdtemp(join(tmpdir(), 'hitchscope-bench-'));
  const [capturePath, jsonPath] = [join(folder, 'capture.hitchscope'), join(folder, 'report.json')];
  const report = (...options: string[]) =>
    promisify(execFile)(
      process.execPath,
      [projectPath('bin/hitchscope.js'), 'report', capturePath, ...options],
      {
        maxBuffer: Infinity,
      },
    );
  try {
    await writeAtomically(capturePath, encodeCapture(lines));
    await report('--format', 'json', '--out', jsonPath);
    const { documents, hitches } = JSON.parse(await readFile(jsonPath, 'utf8')) as Report;
    const timesMs: number[] = [];
    while (timesMs.length < repeats) {
      const startMs = performance.now();
      await report();
      timesMs.push(performance.now() - startMs);
    }
    const sizeKb = Math.round((await stat(capturePath)).size / 1000);
    return {
      measure: `report on ${title}: ${documents[0]!.frames} frames, ${hitches.length} hitches`,
      value: `${Math.round(median(timesMs))} ms (${sizeKb} kB)`,
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export const analysis: Section = async ({ quick }) => {
  const { lines } = await withServer({}, (origin) =>
    withBrowser({}, (browser) => recordPlanted(browser, origin, SEED, PLANT_COUNT)),
  );
  const recording = repeatRecording(lines);
  const repeats = quick ? 1 : 3;
  const tenMinutes = Array.from(recording.linesOf(passesIn(recording, 10)), ({ line }) => line);
  return [
    ...batchRows(recording, repeats),
    await reportRow(`${Math.round(recording.passMs / 1000)} s`, lines, repeats),
    await reportRow('10 min', tenMinutes, repeats),
  ];
};
