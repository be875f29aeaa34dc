/**
 * Writes Chrome's JSON trace format in the form that Perfetto and the Performance panel both read: a process
 * for each group, a thread for each track, and only complete, instant and counter events.
 *
 * Slices on a thread may not cross, so one that overlaps goes to a further lane of its track. Thread ids are
 * unique across processes, as Perfetto takes them to be.
 */
import { largest } from '../analysis/statistics.ts';
import { escapeControls } from './terminal.ts';

/** A scene's first frame can have hundreds of builds under way. Those past this are drawn as instants. */
const MAX_LANES = 6;
/** A quarter of an hour of frames. Hours of them would make a file that no viewer opens. */
export const MAX_TRACK_ENTRIES = 54_000;
const MAX_TEXT_CHARS = 1000;

export type Details = Record<string, string | number | boolean | null | undefined>;

export interface Entry {
  /** Never a page's text alone: the Performance panel acts on events of certain names. */
  name: string;
  atMs: number;
  /** Missing for an instant. */
  durationMs?: number;
  details?: Details;
}

export interface Track {
  name: string;
  category: string;
  entries: Entry[];
}

export interface Counter {
  name: string;
  /** Perfetto puts it after the name. */
  unit: string;
  /** Each holds until the next. */
  samples: { atMs: number; value: number }[];
}

export interface TrackGroup {
  name: string;
  tracks: Track[];
  counters: Counter[];
}

function asText(_key: string, value: unknown): unknown {
  if (typeof value === 'number') return Math.round(value * 1000) / 1000;
  return typeof value === 'string' ? escapeControls(value.slice(0, MAX_TEXT_CHARS)) : value;
}

/** Of too many items, keeps the largest of every few, and says so in the name. */
function thinned<Item extends { atMs: number }>(
  name: string,
  items: readonly Item[],
  sizeOf: (item: Item) => number,
): [name: string, kept: Item[]] {
  const inOrder = items.toSorted((a, b) => a.atMs - b.atMs);
  const stride = Math.ceil(items.length / MAX_TRACK_ENTRIES);
  if (stride <= 1) return [name, inOrder];
  const kept = Array.from({ length: Math.ceil(items.length / stride) }, (_, group) =>
    largest(inOrder.slice(group * stride, (group + 1) * stride), sizeOf)!,
  );
  return [`${name}, the largest of every ${stride}`, kept];
}

class TraceWriter {
  readonly lines: string[] = [];
  readonly #originMs: number;
  #lastId = 0;

  constructor(originMs: number) {
    this.#originMs = originMs;
  }

  addGroup({ name, tracks, counters }: TrackGroup): void {
    const pid = ++this.#lastId;
    this.#name('process', pid, pid, name);
    for (const track of tracks) this.#addTrack(pid, track);
    for (const counter of counters) this.#addCounter(pid, counter);
  }

  #addTrack(pid: number, track: Track): void {
    const [trackName, entries] = thinned(track.name, track.entries, ({ durationMs = 0 }) => durationMs);
    const cat = track.category;
    const lanes: { tid: number; freeAtUs: number }[] = [];
    for (const { name, atMs, durationMs = 0, details } of entries) {
      const ts = this.#microseconds(atMs);
      const dur = this.#microseconds(atMs + durationMs) - ts;
      let lane = dur > 0 ? lanes.find(({ freeAtUs }) => freeAtUs <= ts) : lanes[0];
      if (!lane && lanes.length < MAX_LANES) {
        lanes.push((lane = { tid: ++this.#lastId, freeAtUs: 0 }));
        this.#name(
          'thread',
          pid,
          lane.tid,
          lanes.length > 1 ? `${trackName}, lane ${lanes.length}` : trackName,
        );
      }
      if (lane && dur > 0) {
        lane.freeAtUs = ts + dur;
        this.#write({ name, cat, ph: 'X', pid, tid: lane.tid, ts, dur, args: details ?? {} });
      } else {
        const args = dur > 0 ? { ...details, durationMs } : (details ?? {});
        this.#write({ name, cat, ph: 'I', s: 't', pid, tid: lanes[0]!.tid, ts, args });
      }
    }
  }

  #addCounter(pid: number, counter: Counter): void {
    const [name, samples] = thinned(counter.name, counter.samples, ({ value }) => value);
    for (const [index, { atMs, value }] of samples.entries()) {
      if (value === samples[index - 1]?.value && index < samples.length - 1) continue;
      const ts = this.#microseconds(atMs);
      this.#write({ name, cat: 'counter', ph: 'C', pid, tid: pid, ts, args: { [counter.unit]: value } });
    }
  }

  #name(kind: 'process' | 'thread', pid: number, tid: number, name: string): void {
    const common = { cat: '__metadata', ph: 'M', pid, tid, ts: 0 };
    this.#write({ name: `${kind}_name`, ...common, args: { name } });
    this.#write({ name: `${kind}_sort_index`, ...common, args: { sort_index: tid } });
  }

  #microseconds(atMs: number): number {
    return Math.round((atMs - this.#originMs) * 1000);
  }

  #write(event: object): void {
    this.lines.push(JSON.stringify(event, asText));
  }
}

export function traceText(groups: readonly TrackGroup[]): string {
  let earliestMs = Infinity;
  for (const { tracks, counters } of groups)
    for (const list of [...tracks.map(({ entries }) => entries), ...counters.map(({ samples }) => samples)])
      for (const { atMs } of list) earliestMs = Math.min(earliestMs, atMs);
  // Perfetto drops what comes before 0, and the Performance panel leaves 0 itself out of the trace's bounds.
  const writer = new TraceWriter(Math.min(0, earliestMs - 0.001));
  for (const group of groups) writer.addGroup(group);
  return `{"traceEvents":[\n${writer.lines.join(',\n')}\n],"displayTimeUnit":"ms"}\n`;
}
