import { BorrowedGl } from '../borrowed-gl.ts';
import type { LiveDraw, Probe, ProbeHost } from '../probe.ts';
import { BoundsProbe } from './bounds.ts';
import { SampledProbe } from './sampled.ts';
import { UniformValues } from './uniform-values.ts';

/** The probes that repeat the page's draws. They share one borrowing of the state for each draw. */
class RepeatingProbes implements Probe {
  readonly #host: ProbeHost;
  readonly #borrowed: BorrowedGl;
  readonly #bounds: BoundsProbe;
  readonly #sampled: SampledProbe;

  constructor(host: ProbeHost) {
    const values = new UniformValues(host.mirror);
    this.#host = host;
    this.#borrowed = new BorrowedGl(host.mirror.gl, host.mirror.settings);
    this.#bounds = new BoundsProbe(host, this.#borrowed, values);
    this.#sampled = new SampledProbe(host, this.#borrowed, values);
  }

  prepare(): void {
    const { program, isFeedback } = this.#host.mirror;
    if (!program || isFeedback) return;
    this.#bounds.prepare(program);
    this.#sampled.prepare(program);
  }

  settle(): void {
    this.#bounds.shelf.settle();
    this.#sampled.shelf.settle();
  }

  measure(draw: LiveDraw): void {
    const { program, isFeedback } = this.#host.mirror;
    if (!program) return;
    const measureSampled = this.#sampled.plan(program, draw);
    const measureBounds = isFeedback ? undefined : this.#bounds.plan(program, draw);
    if (!measureSampled && !measureBounds) return;
    // Bounds come second, as they switch the depth test on.
    const isDone = this.#borrowed.borrow(() => (measureSampled?.(), measureBounds?.()));
    if (!isDone && measureSampled) this.#sampled.refuse(draw);
  }

  async finish(): Promise<void> {
    const boundsRegions = this.#bounds.regions;
    const parts = await this.#borrowed.readAll(this.#host, [...boundsRegions, ...this.#sampled.regions]);
    this.#host.timed(() => {
      this.#bounds.report(parts.splice(0, boundsRegions.length));
      this.#sampled.report(parts);
    });
  }

  dispose(): void {
    this.#borrowed.dispose();
  }
}

export function createProbes(host: ProbeHost): Probe[] {
  return [new RepeatingProbes(host)];
}
