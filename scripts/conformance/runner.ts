import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { type Batch, batchSchema, parseJson } from '../../src/capture/schema.ts';
import { launchBrowser } from '../../src/cli/launch.ts';
import { tapPage } from '../../src/cli/tap.ts';
import { messageOf } from '../../src/message-of.ts';
import type { SuitePage } from './suite.ts';

const HARNESS = readFileSync(new URL('harness.js', import.meta.url), 'utf8');
const CLOSE_TIMEOUT_MS = 20_000;
const BROWSER_ARGS = [
  // A few pages name public hosts.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--autoplay-policy=no-user-gesture-required',
  '--enable-webgl-draft-extensions',
  '--js-flags=--expose-gc',
  // Pages that lose contexts on purpose must not get WebGL switched off for the later ones.
  '--disable-domain-blocking-for-3d-apis',
  '--disable-gpu-process-crash-limit',
];

export interface PageRun {
  /** Each as its verdict and the page's message. */
  assertions: string[];
  /** Of WebGL, as the recorder saw them. */
  contextCount: number;
  /** What went wrong in the recorder itself. */
  problems: string[];
}

async function play(page: Page, url: string, isRecorded: boolean): Promise<PageRun> {
  const batches: Batch[] = [];
  const problems: string[] = [];
  const onBatch = (batchJson: string): void => {
    try {
      batches.push(parseJson(batchSchema, batchJson));
    } catch (error) {
      problems.push(`A batch was invalid: ${messageOf(error)}`);
    }
  };
  await page.evaluateOnNewDocument(HARNESS);
  const tap = isRecorded ? await tapPage(page, onBatch) : undefined;
  await page.goto(url, { timeout: 0, waitUntil: 'domcontentloaded' });
  const assertionsJson = await page.evaluate(
    'webglTestHarness.finished.then(() => JSON.stringify(webglTestHarness.assertions))',
  );
  await tap?.stop();
  if (isRecorded && batches.length === 0) problems.push('The recorder sent nothing.');
  const events = batches.flatMap((batch) => batch.events);
  for (const event of events)
    if (event.type === 'note' && event.kind === 'recorderFault')
      problems.push(`The recorder failed: ${event.text}`);
  return {
    assertions: JSON.parse(assertionsJson as string) as string[],
    contextCount: events.filter((event) => event.type === 'context' && event.api !== '2d').length,
    problems,
  };
}

/** Runs pages one at a time, each in a tab of its own. */
export class Runner {
  readonly #origin: string;
  readonly #limitMs: number;
  #browser: Promise<Browser> | undefined;

  constructor(origin: string, limitMs: number) {
    this.#origin = origin;
    this.#limitMs = limitMs;
  }

  async browserVersion(): Promise<string> {
    return (await this.#launched()).version();
  }

  /** Undefined if the page ran out of time, or its tab crashed. */
  async run({ path, webglVersion }: SuitePage, isRecorded: boolean): Promise<PageRun | undefined> {
    const page = await (await this.#launched()).newPage();
    const url = `${this.#origin}/${path}?webglVersion=${webglVersion}&quiet=1`;
    const run = await Promise.race([
      play(page, url, isRecorded).catch(() => undefined),
      delay(this.#limitMs, undefined, { ref: false }),
    ]);
    // What it left queued for the GPU would slow the next page.
    await (run ? page.close() : this.close());
    return run;
  }

  async close(): Promise<void> {
    const browser = await this.#browser;
    this.#browser = undefined;
    await Promise.race([browser?.close(), delay(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    browser?.process()?.kill('SIGKILL');
  }

  #launched(): Promise<Browser> {
    return (this.#browser ??= launchBrowser({ args: BROWSER_ARGS }));
  }
}
