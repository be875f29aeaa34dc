import { diffArrays } from 'diff';
import type { PageRun } from './runner.ts';

/** A page that differs is run this many times each way before the difference is believed. */
const MAX_ROUNDS = 3;
const MAX_LINES_SHOWN = 12;
const DIFF_TIMEOUT_MS = 5000;

/**
 * - `same`: every assertion has the same verdict and text, in the same order.
 * - `unsteady`: the first runs differed, and reruns showed that it differs as much from itself.
 * - `changed`: it differed in every round, or the recorder went wrong.
 * - `unfinished`: it doesn't finish in time even without the recorder, so there is nothing to compare.
 */
export type Verdict = 'same' | 'unsteady' | 'changed' | 'unfinished';

export interface Comparison {
  verdict: Verdict;
  assertionCount: number;
  /** Without the recorder. */
  isPassing: boolean;
  contextCount: number;
  details: string[];
}

export interface PageRuns {
  /** Only the first round's may come from a cache. */
  bare(round: number): Promise<PageRun | undefined>;
  recorded(): Promise<PageRun | undefined>;
}

const exactText = ({ assertions }: PageRun): string => assertions.join('\n');
const verdictsOnly = ({ assertions }: PageRun): string => assertions.map((line) => line.split(' ', 1)).join();

function haveMatch(bare: PageRun[], recorded: PageRun[]): boolean {
  // A page that prints times, or what a playing video shows, never says the same twice.
  const printsNoise = new Set(bare.map(exactText)).size > new Set(bare.map(verdictsOnly)).size;
  const textOf = printsNoise ? verdictsOnly : exactText;
  const bareTexts = new Set(bare.map(textOf));
  return recorded.some((run) => bareTexts.has(textOf(run)));
}

function describeDifference(bare: PageRun, recorded: PageRun | undefined): string[] {
  if (!recorded) return ['It did not finish while recorded.'];
  const changes = diffArrays(bare.assertions, recorded.assertions, { timeout: DIFF_TIMEOUT_MS });
  if (!changes)
    return [`${bare.assertions.length} assertions, and ${recorded.assertions.length} quite other ones.`];
  const lines = changes.flatMap(({ added, removed, value }) =>
    added || removed ? value.map((line) => `${added ? 'recorded' : 'bare    '} ${line}`) : [],
  );
  const restCount = lines.length - MAX_LINES_SHOWN;
  return [...lines.slice(0, MAX_LINES_SHOWN), ...(restCount > 0 ? [`and ${restCount} more`] : [])];
}

export async function comparePage(runs: PageRuns): Promise<Comparison> {
  const first = await runs.bare(0);
  if (!first)
    return { verdict: 'unfinished', assertionCount: 0, isPassing: false, contextCount: 0, details: [] };
  const bare = [first];
  const recorded: PageRun[] = [];
  const conclude = (verdict: Verdict, details: string[]): Comparison => ({
    verdict,
    assertionCount: first.assertions.length,
    isPassing: !first.assertions.some((line) => line.startsWith('FAIL')),
    contextCount: recorded[0]?.contextCount ?? 0,
    details,
  });
  let difference: string[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const bareAgain = round > 0 && (await runs.bare(round));
    if (bareAgain) bare.push(bareAgain);
    const run = await runs.recorded();
    if (run?.problems.length) return conclude('changed', run.problems);
    if (run) recorded.push(run);
    if (haveMatch(bare, recorded)) return conclude(round === 0 ? 'same' : 'unsteady', difference);
    difference = describeDifference(first, run);
  }
  return conclude(recorded.length === 0 && bare.length === 1 ? 'unfinished' : 'changed', difference);
}
