/**
 * "Show me". Draws to the canvas are repeated into a picture that is laid over it, so the page's own pixels
 * don't change, and a page that draws one frame and rests is left with nothing.
 *
 * Where a draw to another target ends up on the canvas only the page knows, so it is tinted in that target, but
 * only while the page clears the target in frame after frame and reads no pixels back. For any other draw the
 * whole canvas is outlined. Limits: draws are found by their place in the frame, and are shown whole, even where
 * they are transparent or hidden. A canvas that is not in the document has nothing to lay a picture over.
 */
import type { ContextRecorder } from '../../recorder/context.ts';
import type { Watcher } from '../../recorder/contexts.ts';
import type { Recorder } from '../../recorder/recorder.ts';
import { CallFollower, type CallListener } from '../call-follower.ts';
import { nudge } from '../nudge.ts';
import type { LiveDraw } from '../probe.ts';
import { delay } from '../probe-run.ts';
import type { RequestOf } from '../requests.ts';
import { Overlay, PULSE_MS } from './overlay.ts';
import { Tinter } from './tinter.ts';

const SHOW_MS = 3 * PULSE_MS;
const NUDGE_AFTER_MS = 200;
/** Time for the user to make a resting page draw. */
const GIVE_UP_AFTER_MS = 10_000;
/** In a frame whose number of draws is off by more than this share, the same places hold other draws. */
const MAX_DRAW_COUNT_CHANGE = 0.25;

export class Highlight implements Watcher, CallListener {
  readonly #recorder: Recorder;
  readonly #request: RequestOf<'highlight'>;
  readonly #drawIndexes: ReadonlySet<number>;
  #subject: { follower: CallFollower; tinter: Tinter } | undefined;
  #resumePacing: (() => void) | undefined;
  #overlay: Overlay | undefined;
  #cleared = new Set<unknown>();
  #clearedBefore = new Set<unknown>();
  #drawCount = 0;
  #hasNewDraws = false;
  #hasShownDraws = false;
  #hasTintedInPlace = false;
  #readsPixels = false;
  #isStarted = false;
  #isStopped = false;

  constructor(recorder: Recorder, request: RequestOf<'highlight'>) {
    this.#recorder = recorder;
    this.#request = request;
    this.#drawIndexes = new Set(request.drawIndexes);
    recorder.contexts.watcher = this;
    recorder.signal.addEventListener('abort', this.stop);
    void this.#awaitFrame();
  }

  readonly stop = (): void => {
    if (this.#isStopped) return;
    const { contexts, clock, signal } = this.#recorder;
    this.#isStopped = true;
    signal.removeEventListener('abort', this.stop);
    if (contexts.watcher === this) contexts.watcher = undefined;
    this.#overlay?.remove();
    if (!this.#subject) return;
    this.#subject.follower.stop();
    this.#subject.tinter.dispose();
    this.#subject = undefined;
    this.#resumePacing?.();
    // A loop that has ended meanwhile would keep its last, tinted frame.
    if (this.#hasTintedInPlace && !clock.openFrame) nudge();
  };

  onWork(context: ContextRecorder): void {
    if (this.#subject || context.id !== this.#request.contextId) return;
    try {
      const follower = new CallFollower(this.#recorder, context, this);
      this.#subject = { follower, tinter: new Tinter(follower.mirror) };
      this.#resumePacing = this.#recorder.clock.markInspected();
    } catch {
      this.stop();
    }
  }

  onCall(method: string): void {
    if (method === 'readPixels') this.#readsPixels = true;
    if (/^clear($|Buffer)/.test(method))
      this.#cleared.add(this.#subject?.follower.mirror.bindings.framebuffer('draw'));
  }

  onDraw(_method: string, draw: LiveDraw): void {
    this.#hasNewDraws = true;
    if (!this.#drawIndexes.has(this.#drawCount++) || !this.#subject) return;
    const { follower, tinter } = this.#subject;
    const target = follower.mirror.bindings.framebuffer('draw');
    const isRedrawn = this.#cleared.has(target) && this.#clearedBefore.has(target) && !this.#readsPixels;
    const alpha = 0.6 + 0.25 * Math.cos((2 * Math.PI * this.#recorder.platform.now()) / PULSE_MS);
    const isShown = target ? isRedrawn && tinter.tintInPlace(draw, alpha) : tinter.mark(draw);
    this.#hasTintedInPlace ||= isShown && target !== null;
    this.#hasShownDraws ||= isShown;
  }

  onFault(): void {
    this.stop();
  }

  onCommit(context: ContextRecorder): void {
    if (context.id !== this.#request.contextId || !this.#hasNewDraws) return;
    this.#hasNewDraws = false;
    try {
      this.#present(context);
    } catch {
      this.stop();
    }
    // A loop with a clock of its own can draw several frames between two refreshes.
    if (this.#drawCount >= this.#request.drawCount) this.onTick();
  }

  onTick(): void {
    if (this.#drawCount === 0) return;
    this.#drawCount = 0;
    this.#hasShownDraws = false;
    [this.#clearedBefore, this.#cleared] = [this.#cleared, new Set()];
    this.#subject?.tinter.startFrame();
  }

  #present({ gl: { canvas } }: ContextRecorder): void {
    if (!this.#isStarted) void delay(this.#recorder, SHOW_MS).then(this.stop);
    this.#isStarted = true;
    if (!('isConnected' in canvas) || !canvas.isConnected) return;
    const { drawCount } = this.#request;
    const isAlike = Math.abs(this.#drawCount - drawCount) <= drawCount * MAX_DRAW_COUNT_CHANGE;
    this.#overlay ??= new Overlay(canvas);
    this.#overlay.show(
      isAlike ? this.#subject?.tinter.picture() : undefined,
      !isAlike || !this.#hasShownDraws,
    );
  }

  async #awaitFrame(): Promise<void> {
    await delay(this.#recorder, NUDGE_AFTER_MS);
    if (this.#isStarted || this.#isStopped) return;
    nudge();
    await delay(this.#recorder, GIVE_UP_AFTER_MS);
    if (!this.#isStarted) this.stop();
  }
}
