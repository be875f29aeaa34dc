import type { EventOf } from '../../capture/schema.ts';
import { UNKNOWN_GPU_MS } from '../../capture/tables.ts';
import { roundMs } from '../recorder/frame-queue.ts';
import type { GpuSpan } from '../recorder/gpu-timer.ts';
import type { ListTable } from './list-table.ts';

/** Twenty times the draws of the heaviest apps, in some tens of megabytes. */
const MAX_STEPS = 120_000;

/** The steps and call counts of one context in one frame, or in a part of one. */
export class FrameLog {
  number = 0;
  isMeasured = false;
  hasDraws = false;
  readonly #steps: number[] = [];
  readonly #spans: (GpuSpan | undefined)[] = [];
  /** For each step: a draw's serial, or -1. */
  readonly drawSerials: number[] = [];
  readonly #calls = new Map<string, { count: number; redundant: number }>();
  #omittedSteps = 0;

  get stepCount(): number {
    return this.#steps.length;
  }

  get isAwaitingGpu(): boolean {
    return this.#spans.some((span) => span?.isPending);
  }

  countCalls(method: string, count: number, redundant: number): void {
    const calls = this.#calls.get(method);
    if (!calls) return void this.#calls.set(method, { count, redundant });
    calls.count += count;
    calls.redundant += redundant;
  }

  /** `encode` is not called past the limit. */
  addStep(encode: () => number, span: GpuSpan | undefined, drawSerial = -1): boolean {
    this.hasDraws ||= drawSerial >= 0;
    if (this.#steps.length >= MAX_STEPS) return (this.#omittedSteps++, false);
    this.#steps.push(encode());
    this.#spans.push(span);
    this.drawSerials.push(drawSerial);
    return true;
  }

  append(later: FrameLog): void {
    for (const [index, step] of later.#steps.entries())
      this.addStep(() => step, later.#spans[index], later.drawSerials[index]);
    for (const [method, { count, redundant }] of later.#calls) this.countCalls(method, count, redundant);
    this.#omittedSteps += later.#omittedSteps;
    this.isMeasured ||= later.isMeasured;
  }

  describe(table: ListTable): EventOf<'inspection'>['frames'][number] {
    const gpuTimes = this.#spans.flatMap((span, index) => {
      if (index > 0 && span === this.#spans[index - 1]) return [];
      // Probes draw between the page's draws.
      const gpuMs = this.isMeasured ? null : (span?.gpuMs ?? null);
      return [index, gpuMs === null ? UNKNOWN_GPU_MS : roundMs(gpuMs)];
    });
    const calls = [...this.#calls].flatMap(([method, { count, redundant }]) => [
      table.name(method),
      count,
      redundant,
    ]);
    return {
      number: this.number,
      isMeasured: this.isMeasured,
      steps: this.#steps,
      gpuTimes,
      calls,
      omittedSteps: this.#omittedSteps,
    };
  }
}
