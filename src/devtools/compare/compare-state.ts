import { batch, signal } from '@preact/signals';
import type { Thresholds } from '../../analysis/thresholds.ts';
import type { Capture } from '../../capture/capture.ts';
import { captureOfLines } from '../../capture/capture-of-lines.ts';
import { linesToShare } from '../../capture/sharing.ts';
import { messageOf } from '../../message-of.ts';
import { compareCaptures } from '../../report/compare/compare.ts';
import type { CaptureToCompare } from '../../report/compare/side.ts';
import type { Comparison } from '../../report/compare/types.ts';
import type { NamedCapture } from '../open/named-capture.ts';
import type { Session } from '../session/session.ts';
import { readVariantsForASlice } from '../state/variant-pacing.ts';

interface Result {
  comparison: Comparison;
  /** Those of the session when it was made. */
  revision: number;
  thresholds: Thresholds;
}

/** The last slice is in the caller's task, so a live capture can't have grown since. */
async function whenVariantsAreRead(captures: Capture[], then: () => void): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (captures.some(readVariantsForASlice));
  then();
}

/** A comparison is made when it is asked for, and stands while a live capture grows. */
export class CompareState {
  readonly other = signal<NamedCapture | null>(null);
  readonly result = signal<Result | null>(null);
  readonly isBusy = signal(false);
  readonly failure = signal<string | null>(null);
  readonly #session: Session;
  readonly #name: string;
  #isSwapped = false;

  constructor(session: Session, name: string) {
    this.#session = session;
    this.#name = name;
  }

  /** It starts as the earlier of the two. Null goes back to the picker. */
  pick(other: NamedCapture | null): void {
    this.#isSwapped = false;
    batch(() => {
      this.other.value = other;
      this.result.value = null;
    });
    this.update();
  }

  swap(): void {
    this.#isSwapped = !this.#isSwapped;
    this.update();
  }

  update(): void {
    const other = this.other.peek();
    this.failure.value = null;
    this.isBusy.value = other !== null;
    if (!other) return;
    const session = this.#session;
    whenVariantsAreRead([session.capture, other.capture], () => {
      if (other !== this.other.peek()) return;
      const own = { capture: session.capture, hitches: session.hitches.peek() };
      const comparison = this.#compare(own, other);
      this.result.value = {
        comparison,
        revision: session.revision.peek(),
        thresholds: session.thresholds.peek(),
      };
    })
      .catch((error: unknown) => (this.failure.value = `The comparison failed: ${messageOf(error)}`))
      .finally(() => (this.isBusy.value = false));
  }

  /** Made anew, from captures without their URLs' details. */
  async comparisonToShare(): Promise<Comparison> {
    const other = this.other.peek()!;
    const shared = (lines: readonly string[]): Capture => captureOfLines(linesToShare(lines));
    const own = { capture: shared(await this.#session.recordLines()) };
    return this.#compare(own, { ...other, capture: shared(other.lines) });
  }

  #compare(own: Pick<CaptureToCompare, 'capture' | 'hitches'>, other: NamedCapture): Comparison {
    const thresholds = this.#session.thresholds.peek();
    // The end of loading is a time in one capture, and means nothing in another.
    const loadingEndsAtMs = other.settings?.thresholds.loadingEndsAtMs ?? null;
    const mine = { ...own, name: this.#name, thresholds };
    const theirs = {
      name: other.name,
      capture: other.capture,
      thresholds: { ...thresholds, loadingEndsAtMs },
    };
    return this.#isSwapped ? compareCaptures(mine, theirs) : compareCaptures(theirs, mine);
  }
}

const states = new WeakMap<Session, CompareState>();

/** It outlives the view, so that a visit to another view keeps the chosen capture. */
export function compareStateOf(session: Session, name: string): CompareState {
  if (!states.has(session)) states.set(session, new CompareState(session, name));
  return states.get(session)!;
}
