/**
 * The size of a long capture, and the time to save and open it. Each scene is recorded once, with an inspection,
 * and that recording is played end to end until it has both the minutes and 60 frames for each second of them.
 * Every pass keeps the real timings and links its programs again. Deflate looks back 32 KiB, far less than a
 * pass, so it can't profit from the repeats; the section checks that.
 */
import assert from 'node:assert/strict';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { median, sum } from '../../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { formatCount } from '../../src/analysis/wording.ts';
import { captureOfLines } from '../../src/capture/capture-of-lines.ts';
import { encodeCapture, openCaptureFile } from '../../src/capture/file.ts';
import { inspectionEvents } from '../../src/capture/inspection-schema.ts';
import type { Batch } from '../../src/capture/schema.ts';
import { type Contents, DEFAULT_CONTENTS, linesToShare } from '../../src/capture/sharing.ts';
import { readWith, writeAtomically } from '../../src/cli/files.ts';
import { reportAsHtml } from '../../src/cli/html-report.ts';
import { startInspection } from '../../src/cli/inspect.ts';
import { startRecording } from '../../src/cli/recording.ts';
import buildEngineScenes from '../../test/support/build-engines.ts';
import { serveFolder } from '../../src/cli/serve.ts';
import { projectPath, withBrowser } from '../support/browser.ts';
import { repeatRecording } from '../support/long-capture.ts';
import type { Row, Section } from '../support/section.ts';

const SCENES = ['three', 'pixi', 'babylon'];
const FRAMES_PER_MINUTE = 3600;
const MAX_BYTES = 2_000_000;
const MAX_MS = 1000;
const PICKING_MS = 1000;
const BARE: Contents = { hasShaderSources: false, hasPictures: false, hasUrlDetails: false };
/** A real capture has these once, however long it runs. */
const NOT_REPEATED = new Set<string>([
  ...inspectionEvents.map(({ entries }) => entries.type.literal),
  'texturePicture',
  'callLog',
]);

function recordScene(url: string, frames: number): Promise<string[]> {
  return withBrowser({}, async (browser) => {
    const page = await browser.newPage();
    const recording = await startRecording(page);
    await page.goto(url);
    while (
      (recording.capture.contexts.find(({ api, framesDrawn }) => api !== '2d' && framesDrawn > 0)
        ?.framesDrawn ?? 0) < frames
    )
      await delay(250);
    assert.ok(await (await startInspection(recording))(), 'The scene was not inspected.');
    return recording.finish();
  });
}

function passesOf(lines: readonly string[], passCount: number): string[] {
  const batches = [...repeatRecording(lines).linesOf(passCount)].map(({ line, pass }) => {
    const batch = JSON.parse(line) as Batch;
    const events = batch.events.filter(({ type }) => pass === 0 || !NOT_REPEATED.has(type));
    return JSON.stringify({ ...batch, events });
  });
  return [...batches, ...lines.filter((line) => !line.startsWith('{"type":"batch"'))];
}

function extended(lines: readonly string[], minutes: number): string[] {
  const byTime = (minutes * 60_000) / repeatRecording(lines).passMs;
  const byFrames = (minutes * FRAMES_PER_MINUTE) / captureOfLines(lines).documents[0]!.frames.length;
  return passesOf(lines, Math.ceil(Math.max(byTime, byFrames)));
}

async function assertRepeatsDontCompress(lines: readonly string[]): Promise<void> {
  const bytesOf = async (some: string[]): Promise<number> =>
    (await new Response(encodeCapture(some)).blob()).size;
  const [first, second, tenth] = [1, 2, 10].map((count) =>
    passesOf(lines, count).filter((line) => line.startsWith('{"type":"batch"')),
  );
  const aloneBytes = await bytesOf(second!.slice(first!.length));
  const togetherBytes = await bytesOf(tenth!.slice(first!.length));
  assert.ok(togetherBytes > 0.97 * 9 * aloneBytes, 'The repeats compress better than one pass does.');
}

async function timed<Result>(repeats: number, work: () => Promise<Result>): Promise<[number, Result]> {
  const timesMs: number[] = [];
  for (;;) {
    const startMs = performance.now();
    const result = await work();
    if (timesMs.push(performance.now() - startMs) === repeats) return [median(timesMs), result];
  }
}

/**
 * Until the Summary has been painted, each time in a new tab. For a capture that is from when the viewer is
 * given it, and for a report from the start of the navigation, so with the tab's own start.
 */
function paintingMs(path: string, repeats: number): Promise<number> {
  const isReport = path.endsWith('.html');
  return withBrowser({}, async (browser) => {
    const timesMs: number[] = [];
    while (timesMs.length < repeats) {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(isReport ? path : projectPath('dist/viewer/index.html')).href);
      if (!isReport) {
        const input = await page.waitForSelector('input[type="file"]');
        // Nobody picks a file sooner, and the tab is still starting.
        await delay(PICKING_MS);
        await page.evaluate('addEventListener("change", () => (window.startMs = performance.now()), true)');
        await input!.uploadFile(path);
      }
      await page.waitForSelector('.cover h1');
      const sinceStart =
        'new Promise(requestAnimationFrame).then(() => performance.now() - (window.startMs ?? 0))';
      timesMs.push((await page.evaluate(sinceStart)) as number);
      await page.close();
    }
    return median(timesMs);
  });
}

async function rowsOf(title: string, lines: string[], path: string, hasTargets: boolean): Promise<Row[]> {
  const repeats = hasTargets ? 3 : 1;
  const save = (contents: Contents) => async () => {
    await writeAtomically(path, encodeCapture(linesToShare(lines, contents)));
    return (await stat(path)).size;
  };
  const [bareMs, bareBytes] = await timed(repeats, save(BARE));
  const [wholeMs, wholeBytes] = await timed(repeats, save(DEFAULT_CONTENTS));
  const [openMs, opened] = await timed(repeats, () => readWith(path, openCaptureFile));
  assert.equal(opened.lines.length, lines.length);
  const viewerMs = await paintingMs(path, repeats);
  await writeAtomically(`${path}.html`, await reportAsHtml(opened.lines, DEFAULT_THRESHOLDS));
  const reportMs = await paintingMs(`${path}.html`, repeats);
  const frames = sum(opened.capture.documents, (document) => document.frames.length);
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
  const target = (text: string, isMet: boolean) => (hasTargets ? { text, isMet } : undefined);
  return [
    {
      measure: `${title} (${formatCount(frames)} frames): size`,
      value: `${megabytes(bareBytes)}; ${megabytes(wholeBytes)} with sources and pictures`,
      target: target('under 2 MB', bareBytes < MAX_BYTES),
    },
    {
      measure: `${title}: save`,
      value: `${bareMs.toFixed(0)} ms; ${wholeMs.toFixed(0)} ms with them`,
      target: target('under 1 s', Math.max(bareMs, wholeMs) < MAX_MS),
    },
    {
      measure: `${title}: open`,
      value: `${openMs.toFixed(0)} ms`,
      target: target('under 1 s', openMs < MAX_MS),
    },
    {
      measure: `${title}: open in the viewer`,
      value: `${viewerMs.toFixed(0)} ms`,
      target: target('under 1 s', viewerMs < MAX_MS),
    },
    {
      measure: `${title}: open as an HTML report`,
      value: `${reportMs.toFixed(0)} ms`,
      target: target('under 1 s', reportMs < MAX_MS),
    },
  ];
}

export const files: Section = async ({ quick }) => {
  await buildEngineScenes();
  const server = await serveFolder(projectPath('dist/engines'));
  const folder = await mkdtemp(join(tmpdir(), 'hitchscope-bench-'));
  const path = join(folder, 'long.hitchscope');
  try {
    const rows: Row[] = [];
    for (const scene of quick ? SCENES.slice(0, 1) : SCENES) {
      const lines = await recordScene(
        `${server.origin}/${scene}/index.html?late=100&looks=4`,
        quick ? 600 : 1200,
      );
      await assertRepeatsDontCompress(lines);
      rows.push(...(await rowsOf(`${scene}, 10 min`, extended(lines, 10), path, true)));
      if (scene === SCENES[0])
        rows.push(...(await rowsOf(`${scene}, 100 min`, extended(lines, 100), path, false)));
    }
    return rows;
  } finally {
    server.close();
    await rm(folder, { recursive: true });
  }
};
