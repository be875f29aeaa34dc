import type { Bounds } from '../../capture/inspection.ts';
import type { EventOf } from '../../capture/schema.ts';
import type { GpuSpan } from '../recorder/gpu-timer.ts';
import type { Recorder } from '../recorder/recorder.ts';
import type { CallFollower } from './call-follower.ts';
import type { Mirror } from './mirror.ts';
import type { LiveDraw, Probe, ProbeHost } from './probe.ts';
import { createProbes } from './probes/probes.ts';

type Sampled = Pick<EventOf<'textureSampled'>, 'area' | 'reason'>;

const GPU_POLL_MS = 20;
const MAX_GPU_POLLS = 300;

export function delay({ platform }: Recorder, ms: number): Promise<void> {
  return new Promise((resolve) => platform.setTimeout(resolve, ms));
}

/** The GPU process is still busy with our draws for a few frames after them. */
const AFTERMATH_MS = 300;

/** Lets frames count in the pacing statistics again, unless something else follows the page's calls by then. */
export async function resumePacing(recorder: Recorder): Promise<void> {
  await delay(recorder, AFTERMATH_MS);
  if (!recorder.contexts.watcher) recorder.clock.setInspected(false);
}

/** Runs one context's probes and holds their results. One that fails loses its own and nothing else. */
export class ProbeRun implements ProbeHost {
  readonly mirror: Mirror;
  readonly bounds = new Map<number, Bounds>();
  readonly sampled = new Map<number, Sampled>();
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

  setSampled(textureId: number, area: Sampled['area'], reason = ''): void {
    this.sampled.set(textureId, { area, reason });
  }

  async pause(ms: number): Promise<void> {
    await delay(this.#recorder, ms);
    this.#recorder.signal.throwIfAborted();
    if (this.mirror.gl.isContextLost()) throw new Error('The context was lost.');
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

  prepare(draw: LiveDraw): void {
    this.#each((probe) => probe.prepare(draw));
  }

  measure(draw: LiveDraw): void {
    this.#each((probe) => probe.measure(draw));
    this.#lastSpan = this.mirror.context.gpuTimer.latestSpan;
  }

  async finish(): Promise<void> {
    // WebGL 1 has no fence, but the timer tells too when reading would no longer wait for the probes' draws.
    for (let poll = 0; this.#lastSpan?.isPending && poll < MAX_GPU_POLLS; poll++) {
      await delay(this.#recorder, GPU_POLL_MS);
      this.#recorder.contexts.pollGpu();
    }
    for (const probe of this.#probes) if (!this.#failed.has(probe)) await probe.finish().catch(() => {});
    this.dispose();
  }

  dispose(): void {
    this.#failed.clear();
    this.timed(() => this.#each((probe) => probe.dispose()));
    this.#probes.length = 0;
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
