import { type Browser, connect, type Page } from 'puppeteer-core';
import { isScratch } from '../../analysis/main-context.ts';
import { counted } from '../../analysis/wording.ts';
import { sum } from '../../analysis/statistics.ts';
import { encodeCapture } from '../../capture/file.ts';
import { escapeControls } from '../../report/terminal.ts';
import { messageOf } from '../../message-of.ts';
import type { Override } from '../../tiers/override.ts';
import { UserError } from '../errors.ts';
import { checkWritable, writeAtomically } from '../files.ts';
import { launchBrowser } from '../launch.ts';
import { overrideOf, type OverrideOptions } from '../override.ts';
import { startRecording } from '../recording.ts';
import { Route, type RouteOptions } from '../route.ts';
import { resolveTarget } from '../target.ts';
import { readWarmupScript } from '../warmup-files.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;

export interface RecordOptions extends RouteOptions, OverrideOptions {
  out: string;
  timeout?: number;
  browserArg?: string[];
  headed?: boolean;
  connect?: string;
  warmup?: string;
}

async function openBrowser({ connect: endpoint, headed, browserArg }: RecordOptions): Promise<Browser> {
  if (endpoint === undefined) return launchBrowser({ headed, args: browserArg });
  const address = endpoint.startsWith('ws') ? { browserWSEndpoint: endpoint } : { browserURL: endpoint };
  return connect({ ...address, defaultViewport: null }).catch((error: unknown) => {
    throw new UserError(`No browser answers at ${endpoint}: ${messageOf(error)}`);
  });
}

/** Resolves to why the recording ended early, when it does. */
function interruption(page: Page, timeoutSeconds: number): Promise<string> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(`Gave up after ${timeoutSeconds} s.`), timeoutSeconds * 1000).unref();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => resolve('Interrupted.'));
    page.once('error', () => resolve('The page crashed.'));
    page.once('close', () => resolve('The page was closed.'));
    page.browser().once('disconnected', () => resolve('The browser closed.'));
  });
}

async function recordPage(
  page: Page,
  url: string,
  route: Route,
  options: RecordOptions,
  warmupScript?: string,
  override?: Override,
): Promise<void> {
  // Nobody is there to answer a dialog, and the page would wait for good.
  if (!options.headed && !options.scenario)
    page.on('dialog', (dialog) => void dialog.accept().catch(() => {}));
  const recording = await startRecording(page, warmupScript, override);
  const abandon = new AbortController();
  console.error(escapeControls(`Recording ${url}`));
  // The default must not cut short a longer duration that the user asked for.
  const timeoutSeconds = options.timeout ?? DEFAULT_TIMEOUT_SECONDS + (options.duration ?? 0);
  const ending: unknown = await Promise.race([
    interruption(page, timeoutSeconds),
    route.follow(page, url, recording, abandon.signal).catch((error: unknown) => error),
  ]);
  abandon.abort();

  const lines = await recording.finish();
  const { documents, contexts } = recording.capture;
  const hasOpened = documents.some((document) => !document.url.startsWith('chrome-error:'));
  if (!hasOpened)
    throw ending instanceof Error ? ending : new UserError(`The page did not open. ${String(ending)}`);
  await writeAtomically(options.out, encodeCapture(lines));
  if (typeof ending === 'string') {
    console.error(
      escapeControls(ending + (route.lastUntilError ? ` --until kept failing: ${route.lastUntilError}` : '')),
    );
  }
  const frameCount = sum(documents, ({ frames }) => frames.length);
  console.error(
    `Wrote ${options.out}: ${counted(frameCount, 'frame')}, ${counted(contexts.filter((context) => !isScratch(context)).length, 'context')}.`,
  );
  if (ending instanceof Error) throw ending;
}

export async function record(input: string, options: RecordOptions): Promise<void> {
  await checkWritable(options.out);
  const route = await Route.prepare(options);
  const warmupScript = options.warmup === undefined ? undefined : await readWarmupScript(options.warmup);
  const override = await overrideOf(options);
  const target = await resolveTarget(input);
  try {
    const browser = await openBrowser(options);
    const page = await browser.newPage();
    try {
      await recordPage(page, target.url, route, options, warmupScript, override);
    } finally {
      if (options.connect === undefined) await browser.close();
      else await page.close().finally(() => browser.disconnect());
    }
  } finally {
    target.close();
  }
  // A scenario that was abandoned may have left timers running.
  process.exit();
}
