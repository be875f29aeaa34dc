import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { Capture } from '../capture/capture.ts';
import { batchSchema, CaptureError, type Cover, COVER_JPEG_QUALITY, parseJson } from '../capture/schema.ts';
import { StackMapper } from '../capture/stack-mapper.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import type { Override } from '../tiers/override.ts';
import { pageSources } from './page-sources.ts';
import { tapPage } from './tap.ts';

/** A page stuck in script never answers, and what it sent before is worth keeping. */
const STOP_TIMEOUT_MS = 5000;
const SOURCE_MAP_TIMEOUT_MS = 60_000;

export interface Recording {
  /** Grows while the page runs. */
  capture: Capture;
  askInspector(request: InspectorRequest): Promise<void>;
  /** Stops recording, and resolves to the records as lines of JSON. */
  finish(): Promise<string[]>;
}

function atMost<Result>(limitMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work, delay(limitMs, undefined, { ref: false })]);
}

/** Undefined if the page has crashed or closed. */
async function takeCover(page: Page): Promise<Cover | undefined> {
  try {
    const jpeg = await page.screenshot({ type: 'jpeg', quality: COVER_JPEG_QUALITY, encoding: 'base64' });
    return { type: 'cover', title: await page.title(), screenshotUrl: `data:image/jpeg;base64,${jpeg}` };
  } catch {
    return undefined;
  }
}

/** Records whatever the page loads next. */
export async function startRecording(
  page: Page,
  warmupScript?: string,
  override?: Override,
): Promise<Recording> {
  const capture = new Capture();
  const lines: string[] = [];
  const tap = await tapPage(
    page,
    (batchJson) => {
      try {
        if (capture.add(parseJson(batchSchema, batchJson))) lines.push(batchJson);
      } catch (error) {
        // The capture counts a dropped batch as a gap when the next one comes.
        if (!(error instanceof CaptureError)) throw error;
      }
    },
    warmupScript,
    override,
  );
  const mapper = new StackMapper(pageSources(page, tap.session));
  return {
    capture,
    askInspector: (request) => tap.askInspector(request),
    async finish() {
      await atMost(STOP_TIMEOUT_MS, tap.stop());
      const cover = await atMost(STOP_TIMEOUT_MS, takeCover(page));
      const mappedStacks = (await atMost(SOURCE_MAP_TIMEOUT_MS, mapper.map(capture.stacks))) ?? [];
      for (const record of cover ? [...mappedStacks, cover] : mappedStacks) {
        capture.add(record);
        lines.push(JSON.stringify(record));
      }
      return lines;
    },
  };
}
