import { once } from 'node:events';
import { pageLoads } from '../analysis/run/run.ts';
import { atMost } from '../at-most.ts';
import { Capture } from '../capture/capture.ts';
import { cutOffRecord } from '../capture/cut-off.ts';
import {
  batchSchema,
  CaptureError,
  type CaptureRecord,
  type Cover,
  COVER_JPEG_QUALITY,
  parseJson,
} from '../capture/schema.ts';
import { StackMapper } from '../capture/stack-mapper.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import type { Page } from '../node/pages.ts';
import type { Override } from '../tiers/override.ts';
import { watchPage } from './drivers.ts';
import { isFirefoxPage } from './firefox/bidi.ts';
import { tapFirefoxPage } from './firefox/tap.ts';
import { tapPage } from './tap.ts';

/** A stall lands a few frames after its cause, which may be the last thing that the route did. */
export const AFTERMATH_MS = 300;
/** A page stuck in script never answers, and what it sent before is worth keeping. */
const STOP_TIMEOUT_MS = 5000;
const SOURCE_MAP_TIMEOUT_MS = 60_000;

export interface Recording {
  /** Grows while the page runs. */
  capture: Capture;
  /** Aborted once nothing more is to be had from the page, with a sentence as its reason. */
  lost: AbortSignal;
  askInspector(request: InspectorRequest): Promise<void>;
  /** Gives the page up: `finish` then waits for nothing. */
  abandon(why: string): void;
  /** Stops recording, and resolves to the records as lines of JSON. `whyEarly` marks the route as unfinished. */
  finish(whyEarly?: string): Promise<string[]>;
}

/** Undefined if the page has crashed or closed. */
async function takeCover(page: Page): Promise<Cover | undefined> {
  try {
    // Without `caret`, Playwright would put a style sheet into the page.
    const options = { type: 'jpeg', quality: COVER_JPEG_QUALITY, caret: 'initial' } as const;
    const jpeg = Buffer.from(await page.screenshot(options)).toString('base64');
    return { type: 'cover', title: await page.title(), screenshotUrl: `data:image/jpeg;base64,${jpeg}` };
  } catch {
    return undefined;
  }
}

export function hasOpenedPage({ documents }: Capture): boolean {
  return documents.some(({ url }) => !url.startsWith('chrome-error:'));
}

/** Records whatever the page loads next. */
export async function startRecording(
  page: Page,
  warmupScript?: string,
  override?: Override,
): Promise<Recording> {
  const capture = new Capture();
  const lines: string[] = [];
  let isFinished = false;
  const onBatch = (batchJson: string): void => {
    try {
      if (!isFinished && capture.add(parseJson(batchSchema, batchJson))) lines.push(batchJson);
    } catch (error) {
      // The capture counts a dropped batch as a gap when the next one comes.
      if (!(error instanceof CaptureError)) throw error;
    }
  };
  const tap = await (isFirefoxPage(page)
    ? tapFirefoxPage(page, onBatch, warmupScript, override)
    : tapPage(page, onBatch, warmupScript, override));
  const loss = new AbortController();
  const whenLost = once(loss.signal, 'abort').then(() => undefined);
  const abandon = (why: string): void => loss.abort(why);
  const stopWatching = watchPage(page, abandon);
  const unlessLost = async <Result>(
    limitMs: number,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> =>
    loss.signal.aborted ? undefined : atMost(limitMs, Promise.race([work(), whenLost]));
  const add = (record: CaptureRecord): void => {
    if (capture.add(record)) lines.push(JSON.stringify(record));
  };
  return {
    capture,
    lost: loss.signal,
    askInspector: (request) => tap.askInspector(request),
    abandon,
    async finish(whyEarly) {
      let hasStopped = false;
      await unlessLost(STOP_TIMEOUT_MS, () => tap.stop().then(() => (hasStopped = !loss.signal.aborted)));
      const cover = await unlessLost(STOP_TIMEOUT_MS, () => takeCover(page));
      const mapped = await unlessLost(SOURCE_MAP_TIMEOUT_MS, () =>
        new StackMapper(tap.sources).map(capture.stacks),
      );
      // A page that was only slow has answered by now.
      const whyUnstopped = String(loss.signal.reason ?? 'The page was stuck, and did not answer.');
      const why = whyEarly ?? (hasStopped ? undefined : whyUnstopped);
      isFinished = true;
      stopWatching();
      await unlessLost(STOP_TIMEOUT_MS, () => tap.detach());
      mapped?.forEach(add);
      if (why !== undefined)
        for (const { id } of pageLoads(capture.documents).at(-1) ?? []) add(cutOffRecord(id, why));
      if (cover) add(cover);
      return lines;
    },
  };
}
