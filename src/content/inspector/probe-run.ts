import type { Bounds } from '../../capture/inspection.ts';
import type { EventOf } from '../../capture/schema.ts';
import type { GpuSpan } from '../recorder/gpu-timer.ts';
import type { Recorder } from '../recorder/recorder.ts';
import type { CallFollower } from './call-follower.ts';
import type { Mirror } from './mirror.ts';
import type { LiveDraw, Probe, ProbeHost } from './probe.ts';
import { createProbes } from './probes/probes.ts';

type Sampled = Pick<EventOf<'textureSampled'>, 'area' | 'reason' | 'isData'>;

/** A browser may link on other threads, where no fence or timer sees it. */
const LINK_WAIT_MS = 100;
const STOPPED = { area: null, reason: 'The page stopped drawing before it was measured. Inspect again.' };
const GPU_POLL_MS = 20;
const MAX_GPU_POLLS = 300;

export function delay({ platform }: Recorder, ms: number): Promise<void> {
  return new Promise((resolve) => platform.setTimeout(resolve, ms));
}

/** Runs one context's probes and holds their results. One that fails loses its own and nothing else. */
export class ProbeRun implements ProbeHost {
  readonly mirror: Mirror;
  readonly bounds = new Map<number, Bounds>();
  readonly sampled = new Map<number, Sampled>();
  isSettled = false;
  readonly #recorder: Recorder;
  readonly #follower: CallFollower;
  readonly #probes: Probe[];
  readonly #failed = new Set<Probe>();
  #lastSpan: GpuSpan | undefined;

  constructor(recorder: Recorder, follower: CallFollower) {
    this.#recorder = recorder;
    this.#follower = follower;
    this.mirror = follower.mirror;
    this.#probes = createProbes(this);
  }

  setBounds(serial: number, bounds: Bounds): void {
    if (bounds.every(Number.isFinite)) this.bounds.set(serial, bounds);
  }

  setSampled(textureId: number, area: Sampled['area'], reason = '', isData?: boolean): void {
    this.sampled.set(textureId, { area, reason, isData });
  }

  async pause(ms: number): Promise<void> {
    await delay(this.#recorder, ms);
    this.#recorder.signal.throwIfAborted();
    if (this.mirror.gl.isStale()) throw new Error('The context was lost.');
  }

  timed<Result>(work: () => Result): Result {
    const { now } = this.#recorder.platform;
    const startMs = now();
    try {
      return work();
    } finally {
      this.#follower.blockedMs += now() - startMs;
    }
  }

  prepare(): void {
    this.#each((probe) => probe.prepare());
    this.#lastSpan = this.mirror.context.gpuTimer.latestSpan;
  }

  /** Each question to the GPU process waits for all that is queued there, so they are asked together, and after the links. */
  startSettling(): void {
    const settle = async (): Promise<void> => {
      await this.pause(LINK_WAIT_MS);
      await this.#awaitLastSpan();
      this.timed(() => {
        this.mirror.readAhead();
        this.#each((probe) => probe.settle());
      });
    };
    void settle()
      .catch(() => {})
      .then(() => (this.isSettled = true));
  }

  /** A texture's draw in a frame before the measured one, which may never come. */
  noteUnmeasured(textureId: number): void {
    if (textureId) this.sampled.set(textureId, STOPPED);
  }

  measure(draw: LiveDraw): void {
    if (this.sampled.size > 0) this.sampled.clear();
    this.#each((probe) => probe.measure(draw));
    this.#lastSpan = this.mirror.context.gpuTimer.latestSpan;
  }

  async finish(): Promise<void> {
    await this.#awaitLastSpan();
    for (const probe of this.#probes) if (!this.#failed.has(probe)) await probe.finish().catch(() => {});
    this.dispose();
  }

  dispose(): void {
    this.#failed.clear();
    this.timed(() => this.#each((probe) => probe.dispose()));
    this.#probes.length = 0;
  }

  /** WebGL 1 has no fence, but the timer tells too when a query would no longer wait for the probes' work. */
  async #awaitLastSpan(): Promise<void> {
    for (let poll = 0; this.#lastSpan?.isPending && poll < MAX_GPU_POLLS; poll++) {
      await delay(this.#recorder, GPU_POLL_MS);
      this.#recorder.contexts.pollGpu();
    }
  }

  #each(use: (probe: Probe) => void): void {
    for (const probe of this.#probes) {
      try {
        if (!this.#failed.has(probe)) use(probe);
      } catch {
        this.#failed.add(probe);
      }
    }
  }
}
