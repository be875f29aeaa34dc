/**
 * Slows the page by keeping its thread busy, in a task that follows each frame that draws. The wait is
 * outside the frame's script, so the recorder's script time stays the page's own.
 *
 * Limits: the app sees longer intervals between frames, but not a longer time inside its own callback. Script
 * outside frames, workers that don't draw and the GPU run at full speed, and the GPU's work overlaps the wait.
 */
import type { CaptureEvent } from '../../capture/schema.ts';
import { slowdownMs, type Slowdowns } from '../../tiers/slowdowns.ts';
import { prototypesOf } from '../realm.ts';
import type { FrameTiming } from '../recorder/frame-clock.ts';
import { roundMs } from '../recorder/frame-queue.ts';
import type { Patcher } from '../recorder/patcher.ts';
import type { Recorder } from '../recorder/recorder.ts';
import { beforeCalls, GL_DRAWS, glPrototypes } from './gl-hooks.ts';

/** The panel must still get through to the page to lift it. */
const MAX_WAIT_MS = 1000;

type Drawer = { canvas: { width: number; height: number } };

export class Slowdown {
  readonly #recorder: () => Recorder | undefined;
  readonly #channel = new MessageChannel();
  readonly #drawers = new Set<Drawer>();
  #settings: Slowdowns | undefined;
  #rampStartMs: number | undefined;
  #frame: FrameTiming | undefined;
  #paidScriptMs = 0;
  #cells: number[] = [];

  constructor(patcher: Patcher, recorder: () => Recorder | undefined) {
    this.#recorder = recorder;
    this.#channel.port1.onmessage = () => this.#wait();
    const noteDraw = (drawer: Drawer): void => {
      if (!this.#settings) return;
      if (this.#drawers.size === 0) this.#channel.port2.postMessage(null);
      this.#drawers.add(drawer);
    };
    beforeCalls(patcher, glPrototypes(), GL_DRAWS, noteDraw);
    // A canvas outside the document is one that the page paints textures in.
    const note2d = (context: CanvasRenderingContext2D): unknown =>
      context.canvas.isConnected && noteDraw(context);
    beforeCalls(patcher, prototypesOf('CanvasRenderingContext2D'), 'clearRect fillRect drawImage', note2d);
  }

  set(settings: Slowdowns | undefined): void {
    if (JSON.stringify(settings?.thermal) !== JSON.stringify(this.#settings?.thermal))
      this.#rampStartMs = undefined;
    this.#settings = settings;
  }

  stop(): void {
    this.#channel.port1.close();
  }

  summarize(): CaptureEvent {
    return { type: 'slowdownWaits', cells: this.#cells.splice(0) };
  }

  #wait(): void {
    let pixels = 0;
    for (const { canvas } of this.#drawers) pixels += canvas.width * canvas.height;
    this.#drawers.clear();
    const recorder = this.#recorder();
    const frame = recorder?.clock.openFrame;
    if (!this.#settings || !recorder || !frame) return;
    const { now } = recorder.platform;
    const startMs = now();
    const scriptMs = frame.scriptMs - (frame === this.#frame ? this.#paidScriptMs : 0);
    [this.#frame, this.#paidScriptMs] = [frame, frame.scriptMs];
    this.#rampStartMs ??= startMs;
    const waitMs = Math.min(
      MAX_WAIT_MS,
      slowdownMs(this.#settings, scriptMs, pixels, startMs - this.#rampStartMs),
    );
    if (waitMs <= 0) return;
    while (now() - startMs < waitMs);
    this.#cells.push(roundMs(startMs), roundMs(waitMs));
    recorder.journal.noteChange(this);
  }
}
