import fc from 'fast-check';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { faultsOf } from './support/faults.ts';
import { type Call, callSequences } from './support/random-calls.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder();

const PAGE = 'random-calls/index.html';
const SEED = Number(process.env['CALLS_SEED'] ?? 1);
const SEQUENCES = Number(process.env['CALLS_SEQUENCES'] ?? 12);

const play = (page: Page, api: string, calls: Call[]) =>
  page.evaluate(`playCalls('${api}', ${JSON.stringify(calls)})`) as Promise<{
    visible: unknown;
    mismatches?: string[];
  }>;

test.each(['webgl', 'webgl2'])(
  'random %s calls do the same when recorded, and the recorder knows the state that they leave',
  async (api) => {
    const { capture } = await record(PAGE, (recordedPage) =>
      withoutRecorder(PAGE, (barePage) =>
        fc.assert(
          fc.asyncProperty(callSequences, async (calls) => {
            const [bare, recorded] = await Promise.all([
              play(barePage, api, calls),
              play(recordedPage, api, calls),
            ]);
            expect(recorded.visible).toEqual(bare.visible);
            expect([bare.mismatches, recorded.mismatches]).toEqual([undefined, []]);
          }),
          { seed: SEED, numRuns: SEQUENCES, unbiased: true },
        ),
      ),
    );
    expect(capture.contexts.length).toBeGreaterThan(SEQUENCES);
    expect([capture.documents[0]!.missingBatches, faultsOf(capture)]).toEqual([0, []]);
  },
);

test.each(['webgl', 'webgl2'])(
  'of all %s formats and types, the recorder takes just those that GL takes',
  async (api) => {
    const { result } = await record(PAGE, (page) => page.evaluate(`tryEveryFormat('${api}')`));
    expect(result).toEqual({ mismatches: [], takenCount: expect.toSatisfy((count) => count > 30) });
  },
);
