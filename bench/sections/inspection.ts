/**
 * An inspection against Spector.js's quick capture, each on a fresh page of the same running scene.
 *
 * Both are timed from the browser's trace: the wall time of every task on the page's main thread, from the
 * request until just after the result, less what the frames drawn meanwhile cost before and afterwards. Ours
 * includes loading the inspector, its probes, its pictures and sending. Spector.js's leaves out its loading,
 * its idle wrappers and serialising. Sizes are of JSON without pictures; ours holds several frames.
 */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { largest, median, sum } from '../../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { formatBytes, formatCount, formatMs } from '../../src/analysis/wording.ts';
import { PANEL_PORT } from '../../src/background/protocol.ts';
import { Capture } from '../../src/capture/capture.ts';
import { parseJson, recordSchema } from '../../src/capture/schema.ts';
import buildEngineScenes from '../../test/support/build-engines.ts';
import { openWindow, projectPath, withServer } from '../support/browser.ts';
import { type Extension, withExtension } from '../support/extension.ts';
import { printFunctionProfile } from '../support/profile.ts';
import type { Row, Section, Target } from '../support/section.ts';
import { traceDuring } from '../support/trace.ts';
import { ENGINE_SCENES } from './engines.ts';

const TIMES_LESS_BLOCKED = 50;
const TIMES_SMALLER = 100;

const ROUNDS = 3;
const WARM_UP_FRAMES = 45;
const BASELINE_MS = 700;
/** Work that was left to the GPU process or the garbage collector falls in here. */
const AFTERMATH_MS = 300;
const TASK_EVENT = 'ThreadControllerImpl::RunTask';

interface Blocking {
  blockedMs: number;
  longestTaskMs: number;
}

interface Sample extends Blocking {
  bytes: number;
  draws: number;
}

const readPageScript = (path: string): Promise<string> => readFile(projectPath(path), 'utf8');

function warmUp(page: Page): Promise<unknown> {
  return page.waitForFunction(`window.sceneFrame > ${WARM_UP_FRAMES}`, { polling: 100, timeout: 120_000 });
}

async function measureBlocking(page: Page, work: () => Promise<unknown>): Promise<Blocking> {
  const frames: number[] = [];
  const events = await traceDuring(page, ['toplevel', 'blink.user_timing'], async () => {
    const mark = async () =>
      frames.push((await page.evaluate(`performance.mark('edge ${frames.length}'), sceneFrame`)) as number);
    const rest = () => delay(BASELINE_MS);
    await mark();
    for (const stretch of [rest, () => work().then(() => delay(AFTERMATH_MS)), rest]) {
      await stretch();
      await mark();
    }
  });
  const marks = frames.map((_, index) => events.find(({ name }) => name === `edge ${index}`)!);
  const tasks = events.filter(
    ({ name, pid, tid, dur }) => name === TASK_EVENT && dur && pid === marks[0]!.pid && tid === marks[0]!.tid,
  );
  const [before, during, after] = [0, 1, 2].map((index) => {
    const within = tasks.filter(({ ts }) => ts > marks[index]!.ts && ts <= marks[index + 1]!.ts);
    const tasksMs = within.map(({ dur }) => dur! / 1000);
    return { tasksMs, busyMs: sum(tasksMs, Number), frames: frames[index + 1]! - frames[index]! };
  });
  assert.ok(before!.frames > 0 && after!.frames > 0 && before!.busyMs > 0, 'The trace shows no frames.');
  const frameMs = (before!.busyMs + after!.busyMs) / (before!.frames + after!.frames);
  const longestTaskMs = largest(during!.tasksMs, Number)!;
  // Noise in the frames' cost must not make the whole less than its longest task shows it to be.
  return {
    blockedMs: Math.max(during!.busyMs - frameMs * during!.frames, longestTaskMs - frameMs),
    longestTaskMs,
  };
}

async function sampleSpector(browser: Browser, url: string): Promise<Sample> {
  const page = await openWindow(browser);
  const scripts = ['node_modules/spectorjs/dist/spector.bundle.js', 'bench/pages/spector-quick-capture.js'];
  // It needs a DOM. Its style sheets would fetch a web font.
  const source = (await Promise.all(scripts.map(readPageScript)))
    .join('\n')
    .replace(/@import url\(.*?\);/g, '');
  await page.evaluateOnNewDocument(
    `document.addEventListener('readystatechange', () => {${source}}, { once: true })`,
  );
  await page.goto(url);
  await warmUp(page);
  const blocking = await measureBlocking(page, () => page.evaluate('quickCapture()'));
  const described = (await page.evaluate('describeCapture()')) as Pick<Sample, 'bytes' | 'draws'>;
  await page.close();
  return { ...blocking, ...described };
}

async function sampleOurs(
  extension: Extension,
  url: string,
  profileTitle?: string,
): Promise<Sample & { reportedMs: number }> {
  const armed = await extension.openArmed(url);
  const panel = (await extension.browser.pages()).find((page) => page.url().startsWith('chrome-extension:'))!;
  await panel.evaluate(await readPageScript('bench/pages/inspection-stand-in.js'));
  await panel.evaluate(`joinNewestTab('${PANEL_PORT}', ${JSON.stringify(DEFAULT_THRESHOLDS)})`);
  await warmUp(armed.page);
  let firstRecord = 0;
  const inspect = async () => (firstRecord = (await panel.evaluate('inspect()')) as number);
  const blocking = profileTitle ? undefined : await measureBlocking(armed.page, inspect);
  if (profileTitle) {
    const profiled = (work: () => Promise<unknown>) => ({
      page: armed.page,
      run: () => work().then(() => 1),
    });
    await printFunctionProfile(
      profileTitle,
      profiled(inspect),
      profiled(() => delay(BASELINE_MS)),
    );
  }
  const records = ((await panel.evaluate('leave()')) as string[]).map((line) =>
    parseJson(recordSchema, line),
  );
  await armed.close();

  const capture = new Capture();
  for (const record of records) capture.add(record);
  const inspection = capture.contexts.flatMap(({ inspections }) => inspections)[0]!;
  // Every event of that time, so the stacks and the textures' masks too.
  const events = records
    .slice(firstRecord)
    .flatMap((record) => (record.type === 'batch' ? record.events : []));
  const bytes = JSON.stringify(events, (key, value) => (key === 'png' ? '' : value)).length;
  return { ...blocking!, bytes, draws: inspection.frame.draws.length, reportedMs: inspection.blockedMs };
}

function atLeast(times: number, word: string, ratios: number[]): Target {
  const isUncertain = Math.min(...ratios) < times && Math.max(...ratios) >= times;
  return { text: `at least ${times} times ${word}`, isMet: median(ratios) >= times, isUncertain };
}

function rowsFor(scene: string, ours: (Sample & { reportedMs: number })[], theirs: Sample[]): Row[] {
  const compare = (key: keyof Sample, format: (value: number) => string) => {
    const ratios = ours.map((sample, round) => theirs[round]![key] / sample[key]);
    const [our, their] = [ours, theirs].map((samples) =>
      format(median(samples.map((sample) => sample[key]))),
    );
    return { ratios, value: `${our} against ${their}: ${formatCount(median(ratios))} times` };
  };
  const [blocked, size] = [compare('blockedMs', formatMs), compare('bytes', formatBytes)];
  const reportedMs = median(ours.map((sample) => sample.reportedMs));
  return [
    {
      measure: `${scene}, ${formatCount(ours[0]!.draws)} draws: blocked (it reports ${formatMs(reportedMs)})`,
      value: blocked.value,
      target: atLeast(TIMES_LESS_BLOCKED, 'less', blocked.ratios),
    },
    { measure: `${scene}: longest task`, value: compare('longestTaskMs', formatMs).value },
    { measure: `${scene}: size`, value: size.value, target: atLeast(TIMES_SMALLER, 'smaller', size.ratios) },
  ];
}

export const inspection: Section = async ({ quick, profile, scenes }) => {
  await buildEngineScenes();
  return withServer({}, (origin) =>
    withExtension(async (extension) => {
      const rows: Row[] = [];
      for (const scene of ENGINE_SCENES.filter((name) => scenes.length === 0 || scenes.includes(name))) {
        const url = `${origin}/dist/engines/${scene}/`;
        const [ours, theirs] = [[] as Awaited<ReturnType<typeof sampleOurs>>[], [] as Sample[]];
        for (let round = 0; round < (quick ? 1 : ROUNDS); round++) {
          ours.push(await sampleOurs(extension, url));
          theirs.push(await sampleSpector(extension.browser, url));
          assert.equal(ours[round]!.draws, theirs[round]!.draws, `The two saw different frames of ${scene}.`);
        }
        rows.push(...rowsFor(scene, ours, theirs));
        // Spector.js makes this section take minutes.
        console.error(
          `${scene}: ${rows
            .slice(-3)
            .map(({ value }) => value)
            .join('; ')}`,
        );
        if (profile) await sampleOurs(extension, url, `${scene}, one inspection`);
      }
      return rows;
    }),
  );
};
