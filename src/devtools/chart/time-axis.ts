import type { TimeRange } from '../../analysis/pacing.ts';
import { clamp, spanMs } from '../state/ranges.ts';

/** Turns times into distances from the left of the series, and back. */
export class TimeAxis {
  readonly visible: TimeRange;
  readonly widthPx: number;
  readonly msPerPx: number;

  constructor(visible: TimeRange, widthPx: number) {
    this.visible = visible;
    this.widthPx = Math.max(1, widthPx);
    this.msPerPx = spanMs(visible) / this.widthPx;
  }

  shows(atMs: number): boolean {
    return atMs >= this.visible.startMs && atMs <= this.visible.endMs;
  }

  /** A time out of view is put at the nearer edge. */
  leftPx(atMs: number): number {
    return clamp((atMs - this.visible.startMs) / this.msPerPx, 0, this.widthPx);
  }

  timeAt(event: MouseEvent): number {
    const area = (event.currentTarget as Element).closest('.chart-area')!;
    const leftPx = clamp(event.clientX - area.getBoundingClientRect().left, 0, this.widthPx);
    return this.visible.startMs + leftPx * this.msPerPx;
  }

  styleFor({ startMs, endMs }: TimeRange): { left: string; width: string } {
    return { left: `${this.leftPx(startMs)}px`, width: `${this.leftPx(endMs) - this.leftPx(startMs)}px` };
  }
}
