import { BorrowedGl } from '../borrowed-gl.ts';
import type { LiveDraw, Probe, ProbeHost } from '../probe.ts';
import { BoundsProbe } from './bounds.ts';
import { UniformValues } from './uniform-values.ts';

/** The probes that repeat the page's draws. They share one borrowing of the state for each draw. */
class RepeatingProbes implements Probe {
  readonly #host: ProbeHost;
  readonly #borrowed: BorrowedGl;
  readonly #bounds: BoundsProbe;

  constructor(host: ProbeHost) {
    const values = new UniformValues(host.mirror);
    this.#host = host;
    this.#borrowed = new BorrowedGl(host.mirror.gl, host.mirror.settings);
    this.#bounds = new BoundsProbe(host, this.#borrowed, values);
  }

  prepare(): void {
    const { program, isFeedback } = this.#host.mirror;
    if (program && !isFeedback) this.#bounds.prepare(program);
  }

  measure(draw: LiveDraw): void {
    const { program, isFeedback } = this.#host.mirror;
    if (!program || isFeedback || draw.count <= 0 || draw.instances <= 0) return;
    this.#bounds.shelf.settle();
    const work = this.#bounds.plan(program, draw);
    if (work) this.#borrowed.borrow(work);
  }

  async finish(): Promise<void> {
    await this.#bounds.finish();
  }

  dispose(): void {
    this.#borrowed.dispose();
  }
}

export function createProbes(host: ProbeHost): Probe[] {
  return [new RepeatingProbes(host)];
}
