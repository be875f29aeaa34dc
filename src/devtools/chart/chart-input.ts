import { signal } from '@preact/signals';
import type { TimeRange } from '../../analysis/pacing.ts';
import { clamp, rangeBetween, spanMs } from '../state/ranges.ts';
import type { Scope } from '../state/scope.ts';
import { onKeys } from '../widgets/keys.ts';
import type { TimeAxis } from './time-axis.ts';

export const ZOOM_STEP = 1.5;
/** One notch of a wheel is about 100 px. */
const WHEEL_PX_PER_ZOOM_STEP = 150;
/** Less than this is a click with an unsteady hand. */
const MIN_DRAG_PX = 4;
/** Shares of the width in view. */
const CURSOR_STEP = 0.01;
const PAN_STEP = 0.2;

export function chartHelp(isLive: boolean): string {
  return (
    'Drag to select a range, scroll to zoom, Shift-drag to pan. Keys: ← → read frames, with Shift select; ' +
    `W S zoom; A D pan; N P next and previous hitch; F fit all; ${isLive ? 'L live; ' : ''}Esc clears the range.`
  );
}

interface Drag {
  isPan: boolean;
  fromMs: number;
  fromX: number;
  lastX: number;
}

/** What the pointer and the keyboard do on the chart. */
export class ChartInput {
  /** The time that the read-out is about. */
  readonly cursorMs = signal<number | null>(null);
  /** The range under a drag. It filters nothing until it is let go. */
  readonly draft = signal<TimeRange | null>(null);
  readonly #scope: Scope;
  readonly #isLive: boolean;
  #drag: Drag | null = null;
  #keyboardAnchorMs: number | null = null;

  constructor(scope: Scope, isLive: boolean) {
    this.#isLive = isLive;
    this.#scope = scope;
  }

  press(event: PointerEvent, axis: TimeAxis): void {
    if (event.button > 1) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const isPan = event.shiftKey || event.button === 1;
    this.#drag = { isPan, fromMs: axis.timeAt(event), fromX: event.clientX, lastX: event.clientX };
  }

  move(event: PointerEvent, axis: TimeAxis): void {
    const drag = this.#drag;
    this.cursorMs.value = drag ? null : axis.timeAt(event);
    if (drag?.isPan) {
      this.#scope.viewport.pan((drag.lastX - event.clientX) * axis.msPerPx);
      drag.lastX = event.clientX;
    } else if (drag && (this.draft.value || Math.abs(event.clientX - drag.fromX) >= MIN_DRAG_PX)) {
      this.#scope.viewport.freeze();
      this.draft.value = rangeBetween(drag.fromMs, axis.timeAt(event));
    }
  }

  /** A plain click clears the range. */
  release(): void {
    if (this.#drag?.isPan === false) this.#scope.range.value = this.draft.value;
    this.cancel();
  }

  cancel(): void {
    this.#drag = this.#keyboardAnchorMs = this.draft.value = this.cursorMs.value = null;
  }

  wheel(event: WheelEvent, axis: TimeAxis): void {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey } = event;
    const { viewport } = this.#scope;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) viewport.pan((deltaX || deltaY) * axis.msPerPx);
    else viewport.zoom(ZOOM_STEP ** (deltaY / WHEEL_PX_PER_ZOOM_STEP), axis.timeAt(event));
  }

  key(event: KeyboardEvent): void {
    const { viewport, range } = this.#scope;
    const zoom = (factor: number) => () => viewport.zoom(factor, this.cursorMs.value ?? undefined);
    const pan = (share: number) => () => viewport.pan(share * spanMs(viewport.visible.value));
    onKeys({
      ArrowLeft: ({ shiftKey }) => this.#stepCursor(-CURSOR_STEP, shiftKey),
      ArrowRight: ({ shiftKey }) => this.#stepCursor(CURSOR_STEP, shiftKey),
      w: zoom(1 / ZOOM_STEP),
      '+': zoom(1 / ZOOM_STEP),
      '=': zoom(1 / ZOOM_STEP),
      s: zoom(ZOOM_STEP),
      '-': zoom(ZOOM_STEP),
      a: pan(-PAN_STEP),
      d: pan(PAN_STEP),
      n: () => this.#stepHitch(1),
      p: () => this.#stepHitch(-1),
      f: () => viewport.fitAll(),
      l: () => (this.#isLive ? viewport.goLive() : viewport.fitAll()),
      // With no range to clear, the key is left to DevTools' drawer.
      Escape: range.value ? () => (range.value = this.#keyboardAnchorMs = null) : undefined,
    })(event);
  }

  #stepCursor(share: number, isSelecting: boolean): void {
    const { viewport, range } = this.#scope;
    viewport.freeze();
    const visible = viewport.visible.value;
    const { startMs, endMs } = viewport.extent.value;
    const edgeMs = share > 0 ? visible.startMs : Math.min(endMs, visible.endMs);
    const fromMs = clamp(this.cursorMs.value ?? edgeMs, visible.startMs, visible.endMs);
    const toMs = clamp(fromMs + share * spanMs(visible), startMs, endMs);
    this.cursorMs.value = toMs;
    viewport.reveal(toMs);
    this.#keyboardAnchorMs = isSelecting ? (this.#keyboardAnchorMs ?? fromMs) : null;
    if (this.#keyboardAnchorMs !== null) range.value = rangeBetween(this.#keyboardAnchorMs, toMs);
  }

  #stepHitch(by: 1 | -1): void {
    const hitches = this.#scope.hitches.value;
    const selected = this.#scope.selectedHitch.value;
    const hitch = selected
      ? (hitches[hitches.indexOf(selected) + by] ?? selected)
      : hitches.at(by > 0 ? 0 : -1);
    if (!hitch) return;
    this.#scope.selectHitch(hitch);
    this.cursorMs.value = hitch.startMs + hitch.durationMs / 2;
  }
}
