import type { Page } from 'puppeteer-core';
import { bareUrl } from '../../capture/url-details.ts';
import { isScratch } from '../../analysis/main-context.ts';
import { sum } from '../../analysis/statistics.ts';
import { counted } from '../../analysis/wording.ts';
import { messageOf } from '../../message-of.ts';
import { escapeControls } from '../../report/terminal.ts';
import { UserError } from '../errors.ts';
import { checkWritable } from '../files.ts';
import { overrideOf, type OverrideOptions } from '../override.ts';
import { type BrowserOptions, openTab } from '../record-browser.ts';
import { hasOpenedPage, type Recording, startRecording } from '../recording.ts';
import { Route, type RouteOptions } from '../route.ts';
import { saveCapture } from '../save-capture.ts';
import { resolveTarget } from '../target.ts';
import { readWarmupScript } from '../warmup-files.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** The way to end a recording by hand, so it alone leaves no mark on the capture. */
const STOPPED_BY_HAND = 'Interrupted.';
/** npm passes a terminal's Ctrl+C on, so one press arrives twice. */
const SAME_PRESS_MS = 500;

export interface RecordOptions extends RouteOptions, OverrideOptions, BrowserOptions {
  out: string;
  timeout?: number;
  warmup?: string;
  keepUrlDetails?: boolean;
}

/** Why the route ended early: a sentence, or an error that the command fails with once it has saved. */
type Ending = string | Error;

/** Whatever would have ended the process ends the route instead. A second signal calls `onRepeat`. */
function processEnding(onRepeat: () => void): Promise<Ending> {
  return new Promise((resolve) => {
    let firstAtMs: number | undefined;
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        if (Date.now() - (firstAtMs ??= Date.now()) > SAME_PRESS_MS) onRepeat();
        resolve(signal === 'SIGINT' ? STOPPED_BY_HAND : `Interrupted by ${signal}.`);
      });
    }
    // Such as a promise that a scenario did not await.
    process.on('uncaughtException', (error) =>
      resolve(new UserError(`An error went uncaught: ${messageOf(error)}`)),
    );
  });
}

function pageEnding(page: Page, recording: Recording, timeoutSeconds: number): Promise<Ending> {
  page.browser().once('disconnected', () => recording.abandon('The browser closed.'));
  return new Promise((resolve) => {
    setTimeout(() => resolve(`Gave up after ${timeoutSeconds} s.`), timeoutSeconds * 1000);
    recording.lost.addEventListener('abort', () => resolve(String(recording.lost.reason)));
  });
}

async function save(
  recording: Recording,
  ending: Ending | void,
  route: Route,
  options: RecordOptions,
): Promise<void> {
  const { out, keepUrlDetails = false } = options;
  const why = ending instanceof Error ? ending.message : (ending ?? undefined);
  if (typeof ending === 'string')
    console.error(
      escapeControls(ending + (route.lastUntilError ? ` --until kept failing: ${route.lastUntilError}` : '')),
    );
  const lines = await recording.finish(why === STOPPED_BY_HAND ? undefined : why);
  const { capture } = recording;
  if (!hasOpenedPage(capture))
    throw ending instanceof Error ? ending : new UserError('The page did not open, so nothing was saved.');
  await saveCapture(out, lines, { hasUrlDetails: keepUrlDetails });
  const frames = counted(
    sum(capture.documents, (document) => document.frames.length),
    'frame',
  );
  const contexts = counted(capture.contexts.filter((context) => !isScratch(context)).length, 'context');
  console.error(`Wrote ${out}: ${frames}, ${contexts}.`);
  if (ending instanceof Error) throw ending;
}

export async function record(input: string, options: RecordOptions): Promise<void> {
  await checkWritable(options.out, [input, options.scenario, options.warmup, options.tier]);
  const route = await Route.prepare(options);
  const warmupScript = options.warmup === undefined ? undefined : await readWarmupScript(options.warmup);
  const override = await overrideOf(options);
  const target = await resolveTarget(input);
  let recording: Recording | undefined;
  const interruption = processEnding(() =>
    recording ? recording.abandon('Interrupted twice.') : process.exit(2),
  );
  const tab = await openTab(options);
  const { page } = tab;
  try {
    // Nobody is there to answer a dialog, and the page would wait for good.
    if (!options.headed && !options.scenario)
      page.on('dialog', (dialog) => void dialog.accept().catch(() => {}));
    recording = await startRecording(page, warmupScript, override);
    console.error(escapeControls(`Recording ${bareUrl(target.url)}`));
    const abandon = new AbortController();
    const ending = await Promise.race([
      interruption,
      // The default must not cut short a longer duration that the user asked for.
      pageEnding(page, recording, options.timeout ?? DEFAULT_TIMEOUT_SECONDS + (options.duration ?? 0)),
      route.follow(page, target.url, recording, abandon.signal).catch((error: Error) => error),
    ]);
    abandon.abort();
    await save(recording, ending, route, options);
  } finally {
    await tab.close();
    target.close();
  }
  // A scenario that was abandoned may have left timers running.
  process.exit();
}
