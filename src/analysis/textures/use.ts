/** How much a context's textures are used, over the whole recording or a range of it. */
import type { Context, Texture } from '../../capture/model.ts';
import { NumberColumn } from '../../capture/number-column.ts';
import { firstIndexWhere } from '../../capture/timeline.ts';
import type { TimeRange } from '../pacing.ts';

/** A rate over less than this would be mostly chance. */
const MIN_RATE_SPAN_MS = 1000;

interface DrawIndex {
  nextFrame: number;
  /** For each frame in which the context drew: its start, and the context's draws up to its end. */
  startsMs: NumberColumn;
  drawTotals: NumberColumn;
}

/** A capture only grows, so each frame is looked at once. */
const drawIndexes = new WeakMap<Context, DrawIndex>();

function drawIndexOf(context: Context): DrawIndex {
  const index = drawIndexes.get(context) ?? {
    nextFrame: 0,
    startsMs: new NumberColumn(),
    drawTotals: new NumberColumn(),
  };
  drawIndexes.set(context, index);
  for (const { frames } = context.document; index.nextFrame < frames.length; index.nextFrame++) {
    const { work, startMs } = frames[index.nextFrame]!;
    let draws = 0;
    for (const each of work) if (each.context === context) draws += each.draws;
    if (draws === 0) continue;
    index.startsMs.push(startMs);
    index.drawTotals.push((index.drawTotals.at(-1) ?? 0) + draws);
  }
  return index;
}

/** The start of the last frame in which it was bound during a draw. Null if there was none. */
export function lastUseMs({ context, lastDraw }: Texture): number | null {
  if (lastDraw === 0) return null;
  const { startsMs, drawTotals } = drawIndexOf(context);
  // The latest frames may not have arrived yet.
  return startsMs.at(firstIndexWhere(drawTotals, (total) => total >= lastDraw)) ?? startsMs.at(-1) ?? null;
}

/** Frames in which the context drew, from that time on. */
export function framesDrawnSince(context: Context, atMs: number): number {
  const { startsMs } = drawIndexOf(context);
  return startsMs.length - firstIndexWhere(startsMs, (startMs) => startMs >= atMs);
}

/** A renderbuffer is never bound for a draw: it is only drawn into. */
export function isUndrawn({ lastDraw, isRenderTarget }: Texture): boolean {
  return lastDraw === 0 && !isRenderTarget;
}

export function isAliveIn({ createdAtMs, deletedAtMs = Infinity }: Texture, range: TimeRange): boolean {
  return createdAtMs < range.endMs && deletedAtMs > range.startMs;
}

export interface UseRates {
  bindsPerFrame(texture: Texture): number;
  uploadsPerSecond(texture: Texture): number;
}

/**
 * Means over the part of the range in which a texture existed. Binds arrive as sums, so for them the range
 * is widened to the sums that it touches: by up to half a second, or four on a page with many textures.
 */
export function ratesOf(context: Context, range: TimeRange | null): UseRates {
  const tables = context.textureUses;
  const first = range ? firstIndexWhere(tables, ({ atMs }) => atMs >= range.startMs) : 0;
  const end = range ? firstIndexWhere(tables, ({ atMs }) => atMs >= range.endMs) + 1 : tables.length;
  const bindsById = new Map<number, number>();
  const { ids, counts } = context.textureBinds;
  const endRow = range ? (tables[end - 1]?.endRow ?? ids.length) : 0;
  for (let row = tables[first - 1]?.endRow ?? 0; row < endRow; row++) {
    const id = ids.at(row)!;
    bindsById.set(id, (bindsById.get(id) ?? 0) + counts.at(row)!);
  }
  const [fromMs, toMs] = [
    tables[first - 1]?.atMs ?? -Infinity,
    (tables[end - 1] ?? tables.at(-1))?.atMs ?? 0,
  ];
  const latest = context.document.frames.at(-1);
  const { startMs, endMs } = range ?? { startMs: 0, endMs: latest ? latest.startMs + latest.intervalMs : 0 };
  return {
    bindsPerFrame({ id, binds, createdAtMs, deletedAtMs = Infinity }) {
      const frames =
        framesDrawnSince(context, Math.max(fromMs, createdAtMs)) -
        framesDrawnSince(context, Math.min(toMs, deletedAtMs));
      return (range ? (bindsById.get(id) ?? 0) : binds) / Math.max(1, frames);
    },
    uploadsPerSecond({ tallies, createdAtMs, deletedAtMs = Infinity }) {
      let uploads = 0;
      for (const { kind, calls, history } of tallies) {
        if (kind !== 'upload') continue;
        if (!range) uploads += calls;
        let row = range ? firstIndexWhere(history.endMs, (batchEndMs) => batchEndMs > startMs) : Infinity;
        for (; row < history.calls.length && history.startMs.at(row)! < endMs; row++) {
          const [batchStartMs, batchEndMs] = [history.startMs.at(row)!, history.endMs.at(row)!];
          const sharedMs = Math.min(batchEndMs, endMs) - Math.max(batchStartMs, startMs);
          if (sharedMs > 0) uploads += (history.calls.at(row)! * sharedMs) / (batchEndMs - batchStartMs);
        }
      }
      const lifeMs = Math.min(endMs, deletedAtMs) - Math.max(startMs, createdAtMs);
      return (uploads * 1000) / Math.max(lifeMs, Math.min(MIN_RATE_SPAN_MS, Math.max(1, endMs - startMs)));
    },
  };
}
