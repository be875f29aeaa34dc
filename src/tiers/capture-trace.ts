import { frameGpuMs, isPaced } from '../analysis/frame-length.ts';
import { PacingMeter } from '../analysis/pacing.ts';
import type { Context } from '../capture/model.ts';
import { appControllerOf } from './app-controller.ts';
import { Trace } from './trace.ts';

/** Less than this, and the programs came from a cache or were built out of sight. */
const MIN_COMPILE_MS = 1;
/** A first draw whose GPU time has not come by then never will. */
const FIRST_DRAW_PATIENCE_MS = 5000;

class CaptureTraceReader {
  readonly #trace = new Trace('capture');
  readonly #context: Context;
  readonly #pacing: PacingMeter;
  #nextFrame = 0;
  #nextPipeline = 0;
  #firstDrawsMs = 0;

  constructor(context: Context) {
    this.#context = context;
    this.#pacing = new PacingMeter(context.document);
  }

  read(maxNewFrames: number): Trace {
    const [context, trace] = [this.#context, this.#trace];
    const { frames } = context.document;
    const controller = appControllerOf(context);
    for (
      const fullLength = trace.length + maxNewFrames;
      this.#nextFrame < frames.length && trace.length < fullLength;
      this.#nextFrame++
    ) {
      const frame = frames[this.#nextFrame]!;
      const { startMs, scriptMs } = frame;
      if (trace.length === 0 && !frame.work.some((each) => each.context === context && each.draws > 0))
        continue;
      const kind = frame.isSuspended ? 'suspended' : isPaced(frames, this.#nextFrame) ? 'paced' : 'pause';
      // A pause lasts until the next frame, which may not have come yet.
      const endMs = kind === 'pause' ? frames[this.#nextFrame + 1]?.startMs : startMs + frame.intervalMs;
      if (endMs === undefined) break;
      trace.add({
        startMs,
        intervalMs: kind === 'pause' ? endMs - startMs : frame.intervalMs,
        scriptMs,
        gpuMs: frameGpuMs(frame) ?? NaN,
        pixels: controller.pixelsBefore(endMs),
        appScale: controller.scaleBefore(endMs),
        kind,
      });
    }
    trace.refreshHz = this.#pacing.read(0)?.refreshHz ?? trace.refreshHz;
    this.#readCompiles();
    return trace;
  }

  #readCompiles(): void {
    const { pipelines } = this.#context.document;
    const nowMs = this.#trace.range.endMs;
    for (let pipeline; (pipeline = pipelines[this.#nextPipeline]); this.#nextPipeline++) {
      if (pipeline.doneAtMs === null && pipeline.atMs > nowMs - FIRST_DRAW_PATIENCE_MS) break;
      if (pipeline.program.context === this.#context) this.#firstDrawsMs += pipeline.gpuMs ?? 0;
    }
    const compileMs = this.#context.totals.compileMs + this.#firstDrawsMs;
    this.#trace.compileMs = compileMs >= MIN_COMPILE_MS ? compileMs : null;
  }
}

const readers = new WeakMap<Context, CaptureTraceReader>();

/** A context's frames from its first draw on. It is the same trace each time, grown by the new frames. */
export function traceOf(context: Context, maxNewFrames = Infinity): Trace {
  if (!readers.has(context)) readers.set(context, new CaptureTraceReader(context));
  return readers.get(context)!.read(maxNewFrames);
}
