/** What becomes of programs once they are linked. It only overhears the page's own queries, and asks GL nothing. */
import type { CaptureEvent } from '../../capture/schema.ts';
import { roundMs } from './frame-queue.ts';
import { COMPLETION_STATUS_KHR } from './gl-enums.ts';
import type { Journal, Summary } from './journal.ts';
import type { ProgramShadow, ShaderShadow } from './programs.ts';
import type { CallTiming } from './timed-calls.ts';

const COMPILE_STATUS = 0x8b81;
const LINK_STATUS = 0x8b82;
/** The first errors are the ones that matter; the rest follow from them. */
const MAX_LOG_CHARS = 4000;

export class ProgramOutcomes implements Summary {
  readonly #journal: Journal;
  /** Since the last batch. */
  readonly #drawn: ProgramShadow[] = [];
  /** Some pages ask in every frame, and one answer is enough. */
  readonly #heard = new WeakMap<ProgramShadow | ShaderShadow, Set<string>>();

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  countDraws(program: ProgramShadow, draws: number): void {
    program.draws += draws;
    if (program.draws > draws) return;
    this.#drawn.push(program);
    this.#journal.noteChange(this);
  }

  summarize(): CaptureEvent {
    const cells = this.#drawn.flatMap(({ id, draws }) => [id, draws]);
    for (const program of this.#drawn.splice(0)) program.draws = 0;
    return { type: 'programDraws', cells };
  }

  /** A new source or link makes the earlier answers void, and the draws so far belong to the old one. */
  startAnew(subject: ProgramShadow | ShaderShadow): void {
    this.#heard.delete(subject);
    if ('draws' in subject && subject.draws > 0) this.#journal.write(this.summarize());
  }

  /** Takes any query on a shader or a program, with its second argument and its result. */
  overhear(subject: ProgramShadow | ShaderShadow, timing: CallTiming, name: unknown, result: unknown): void {
    const isProgram = 'draws' in subject;
    const atMs = roundMs(timing.startMs);
    if (name === COMPLETION_STATUS_KHR) {
      if (isProgram && result === true && this.#isNew(subject, 'ready')) {
        this.#journal.write({ type: 'linkReady', programId: subject.id, atMs });
      }
      return;
    }
    const hasFailed = result === false && name === (isProgram ? LINK_STATUS : COMPILE_STATUS);
    const log = typeof result === 'string' && timing.method.endsWith('InfoLog') ? result : '';
    const text = log.replaceAll('\0', '').trim().slice(0, MAX_LOG_CHARS);
    if (!(hasFailed || text) || !this.#isNew(subject, hasFailed ? 'failure' : 'log')) return;
    const [programId, shaderId, sourceId] = isProgram
      ? [subject.id, 0, 0]
      : [0, subject.id, subject.sourceId];
    this.#journal.write({ type: 'buildLog', programId, shaderId, sourceId, hasFailed, text });
  }

  noteDeleted(program: ProgramShadow, atMs: number): void {
    if (!this.#isNew(program, 'deleted')) return;
    const stackId = this.#journal.stackId();
    this.#journal.write({ type: 'programDeleted', programId: program.id, atMs: roundMs(atMs), stackId });
  }

  #isNew(subject: ProgramShadow | ShaderShadow, answer: string): boolean {
    const heard = this.#heard.get(subject) ?? new Set();
    if (heard.has(answer)) return false;
    this.#heard.set(subject, heard.add(answer));
    return true;
  }
}
