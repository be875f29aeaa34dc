/**
 * Infers the app's own quality controller from its canvas's sizes.
 *
 * A step of render scale keeps the canvas's shape. Sizing before the first frames, a change of shape, a
 * change of a few pixels, and a resize that began in a function named for resizing are layout instead.
 *
 * A resize that follows a change of pixel ratio, from a zoom or a forced cap, changes the scale but is no step.
 *
 * Limits: a window that resizes a canvas of fixed shape through an unnamed handler looks like a step.
 * A controller that scales only a render target or a viewport is not seen.
 */
import { callSites } from '../analysis/call-site.ts';
import type { Context, Resize } from '../capture/model.ts';
import { between, frameIndexAt, lastBefore } from '../capture/timeline.ts';
import { Reversals } from './reversals.ts';

/** Layout can take a frame or two to reach the canvas. No controller has judged by then. */
const FIRST_SIZING_FRAMES = 3;
/** A dragged window moves by less at a time. */
const MIN_STEP = 0.02;
/** Apps put off a resize, but not for longer. */
const FOLLOWS_RATIO_MS = 1000;
const UNSIZED_CANVAS = { width: 300, height: 150 };

interface Size {
  width: number;
  height: number;
}

export interface ScaleStep extends Resize {
  /** Of each side, where 1 is the size that the app began with. */
  scale: number;
  isUp: boolean;
  isReversal: boolean;
}

function keepsShape(from: Size, to: Size): boolean {
  // Each side is rounded to a whole pixel.
  const slack = from.width + from.height + to.width + to.height;
  return Math.abs(from.width * to.height - from.height * to.width) <= slack;
}

export class AppController {
  readonly steps: ScaleStep[] = [];
  readonly reversals = new Reversals();
  readonly #context: Context;
  /** One for each frame that had any, layout included. */
  readonly #sizes: (Size & { atMs: number })[] = [];
  /** The steps, and the resizes that followed the pixel ratio. */
  readonly #scales: { atMs: number; scale: number }[] = [];
  #nextResize = 0;
  #nextFrame = 0;
  #drawnFrames = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  scaleBefore(atMs: number): number {
    return lastBefore(this.#scales, atMs)?.scale ?? 1;
  }

  pixelsBefore(atMs: number): number {
    const { width, height } = lastBefore(this.#sizes, atMs) ?? this.#context.firstSize;
    return width * height;
  }

  /** Takes in the resizes of the frames that have ended. */
  read(): this {
    const { resizes, frames } = this.#context.document;
    for (let first; (first = resizes[this.#nextResize]);) {
      const frameIndex = frameIndexAt(frames, first.atMs);
      const frame = frames[frameIndex];
      const endMs = frames[frameIndex + 1]?.startMs ?? (frame ? frame.startMs + frame.intervalMs : -Infinity);
      if (first.atMs >= endMs) break;
      const own: Resize[] = [];
      for (let resize; (resize = resizes[this.#nextResize]) && resize.atMs < endMs; this.#nextResize++)
        if (resize.context === this.#context) own.push(resize);
      if (own.length > 0) this.#judge(own[0]!, own.at(-1)!, frameIndex, endMs);
    }
    return this;
  }

  #hasDrawnBy(frameIndex: number): boolean {
    const { frames } = this.#context.document;
    while (this.#drawnFrames < FIRST_SIZING_FRAMES && this.#nextFrame < frameIndex) {
      const { work } = frames[this.#nextFrame++]!;
      if (work.some(({ context, draws }) => context === this.#context && draws > 0)) this.#drawnFrames++;
    }
    return this.#drawnFrames >= FIRST_SIZING_FRAMES;
  }

  #judge(first: Resize, last: Resize, frameIndex: number, endMs: number): void {
    const isPlaying = this.#hasDrawnBy(frameIndex);
    const { firstSize } = this.#context;
    const wasUnsized = firstSize.width === UNSIZED_CANVAS.width && firstSize.height === UNSIZED_CANVAS.height;
    const from = this.#sizes.at(-1) ?? (wasUnsized ? undefined : firstSize);
    this.#sizes.push(last);
    if (!from || !isPlaying || !keepsShape(from, last)) return;
    const ratio = last.width / from.width;
    if (!(ratio > 0 && ratio < Infinity) || Math.abs(ratio - 1) < MIN_STEP) return;
    const { pixelRatioChanges } = this.#context.document.device;
    const followsRatio = between(pixelRatioChanges, first.atMs - FOLLOWS_RATIO_MS, endMs).length > 0;
    if (!followsRatio && /resize/i.test(callSites(last.stack).at(-1)?.functionName ?? '')) return;
    const [scale, isUp] = [(this.#scales.at(-1)?.scale ?? 1) * ratio, ratio > 1];
    this.#scales.push({ atMs: last.atMs, scale });
    if (followsRatio) return;
    this.steps.push({ ...last, scale, isUp, isReversal: this.reversals.add(last.atMs, isUp) });
  }
}

const controllers = new WeakMap<Context, AppController>();

/** Up to date with the capture. Each resize is looked at once. */
export function appControllerOf(context: Context): AppController {
  if (!controllers.has(context)) controllers.set(context, new AppController(context));
  return controllers.get(context)!.read();
}
