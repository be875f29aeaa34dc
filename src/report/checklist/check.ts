import { isAfterLoading } from '../../analysis/loading.ts';
import type { Thresholds } from '../../analysis/thresholds.ts';
import type { Context } from '../../capture/model.ts';
import type { Finding } from '../../findings/finding.ts';

export interface ChecklistItem {
  id: string;
  title: string;
  /** An item that the capture can't answer is not applicable, and its evidence says what would answer it. */
  status: 'pass' | 'fail' | 'not-applicable';
  /** Why, in a sentence or two. */
  evidence: string;
  /** The findings that fail it. */
  findingIds: string[];
}

export interface ChecklistFacts {
  contexts: readonly Context[];
  /** The one of them that matters most. It has drawn. */
  main: Context;
  findings: readonly Finding[];
  thresholds: Thresholds;
}

export type Outcome = Omit<ChecklistItem, 'id' | 'title'>;

export interface Check {
  id: string;
  title: string;
  judge(facts: ChecklistFacts): Outcome;
}

export function pass(evidence: string): Outcome {
  return { status: 'pass', evidence, findingIds: [] };
}

export function fail(evidence: string, findings: readonly Finding[] = []): Outcome {
  return { status: 'fail', evidence, findingIds: [...new Set(findings.map(({ id }) => id))] };
}

export function notApplicable(evidence: string): Outcome {
  return { status: 'not-applicable', evidence, findingIds: [] };
}

export const STILL_LOADING = notApplicable(
  'The recording ended before loading did. Record some play as well.',
);

export function hasLoaded({ main, thresholds }: ChecklistFacts): boolean {
  return isAfterLoading(main, main.document.frames.at(-1)?.startMs ?? -Infinity, thresholds);
}

export function findingsNamed({ findings }: ChecklistFacts, ...ids: string[]): Finding[] {
  return findings.filter(({ id }) => ids.includes(id));
}

/** Null without any of these findings. */
export function failedBy(facts: ChecklistFacts, ...ids: string[]): Outcome | null {
  const found = findingsNamed(facts, ...ids);
  const titles = ids.flatMap((id) => found.find((finding) => finding.id === id)?.title ?? []);
  return found.length > 0 ? fail(`${titles.join('. ')}.`, found) : null;
}

const MAX_NAMED = 3;

/** Such as "a, b, c and 4 more". */
export function someOf(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return `${names.slice(0, MAX_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
