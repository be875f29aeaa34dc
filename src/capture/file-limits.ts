/** What a capture may hold. Each limit is far above real use, and keeps a small file from filling the memory. */
import type { Capture } from './capture.ts';
import { type Batch, CaptureError, type CaptureEvent, type CaptureRecord } from './schema.ts';
import { FRAME_COLUMNS } from './tables.ts';

const MIB = 2 ** 20;

export const FILE_LIMITS = {
  /** About a day of frames, or eleven hours with events in each. An open capture's lines must fit in the heap. */
  inflatedBytes: 1024 * MIB,
  /** The largest message that a browser will carry, so above any real batch. */
  lineChars: 64 * MIB,
  /** A report is searched as one string. */
  reportBytes: 384 * MIB,
  /** A profile, budget, warm-up list or array of frame times. */
  textBytes: 256 * MIB,
  /** A document sends two a second. */
  lines: 2_000_000,
  /** Nearly a day at 60 a second. */
  frames: 5_000_000,
  events: 10_000_000,
  /** Of the programs that differ in their sources: ten thousand of an engine's largest. */
  programChars: 1024 * MIB,
  documents: 10_000,
  contexts: 50_000,
  programs: 500_000,
  textures: 1_000_000,
  stacks: 1_000_000,
} as const;

const COUNTED = ['documents', 'contexts', 'programs', 'textures', 'stacks'] as const;

const LIST_OF_EVENT: Partial<Record<CaptureEvent['type'], (typeof COUNTED)[number]>> = {
  context: 'contexts',
  program: 'programs',
  texture: 'textures',
  stack: 'stacks',
  entryPoint: 'stacks',
};

export function pastLimit(limit: number, unit: string): CaptureError {
  return new CaptureError(`it is past the limit of ${limit.toLocaleString('en-US')} ${unit}`);
}

export function pastSizeLimit(limitBytes: number, of: string): CaptureError {
  return pastLimit(limitBytes / MIB, `MiB ${of}`);
}

/** With `next`, also counts what that record would add. */
export function checkCounts(capture: Capture, next?: CaptureRecord): void {
  const added = { documents: 0, contexts: 0, programs: 0, textures: 0, stacks: 0 };
  if (next?.type === 'batch') {
    added.documents = next.document ? 1 : 0;
    for (const { type } of next.events) if (LIST_OF_EVENT[type]) added[LIST_OF_EVENT[type]]++;
  }
  for (const name of COUNTED)
    if (capture[name].length + added[name] > FILE_LIMITS[name]) throw pastLimit(FILE_LIMITS[name], name);
}

/** Counts what the capture's lists don't show. */
export class FileCounts {
  readonly #sourceChars = new Map<string, number>();
  readonly #sourcePairs = new Set<string>();
  #frames = 0;
  #events = 0;
  #programChars = 0;

  /** Before the capture is given it. Throws a `CaptureError` past a limit. */
  add(record: CaptureRecord): void {
    if (record.type !== 'batch') return;
    if ((this.#frames += record.frames.length / FRAME_COLUMNS.length) > FILE_LIMITS.frames)
      throw pastLimit(FILE_LIMITS.frames, 'frames');
    if ((this.#events += record.events.length) > FILE_LIMITS.events)
      throw pastLimit(FILE_LIMITS.events, 'events');
    this.#addPrograms(record);
    if (this.#programChars > FILE_LIMITS.programChars)
      throw pastSizeLimit(FILE_LIMITS.programChars, 'of distinct programs’ code');
  }

  /** A few long sources make many pairs, and the analysis reads each pair. */
  #addPrograms({ documentId, events }: Batch): void {
    for (const event of events) {
      if (event.type === 'source') this.#sourceChars.set(`${event.id} ${documentId}`, event.text.length);
      if (event.type !== 'link') continue;
      const keys = [event.vertexSourceId, event.fragmentSourceId].map((id) => `${id} ${documentId}`);
      if (this.#sourcePairs.has(keys.join())) continue;
      this.#sourcePairs.add(keys.join());
      for (const key of keys) this.#programChars += this.#sourceChars.get(key) ?? 0;
    }
  }
}
