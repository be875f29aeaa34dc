/** What the Performance panel shows of a recording, on tracks of ours. */
import { hitchSentence } from '../analysis/explain.ts';
import type { Hitch } from '../analysis/hitch.ts';
import { programName } from '../analysis/program-names.ts';
import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument } from '../capture/model.ts';
import type { TrackEntry } from './protocol.ts';

/** A flood of programs would otherwise cost the page a long task. */
const MAX_COMPILES_PER_BATCH = 200;
const MAX_LABEL_CHARS = 200;

export class PerformanceTrack {
  /** A hitch's cause can change while late evidence comes in, and the Performance panel can't take one back. */
  #shownHitches = new Set<string>();
  readonly #shownUntilMs = new WeakMap<RecordedDocument, number>();

  /** The entries that a document's latest batch adds. */
  entriesFor(capture: Capture, document: RecordedDocument, hitches: readonly Hitch[]): TrackEntry[] {
    const entry = (
      track: TrackEntry['track'],
      label: string,
      atMs: number,
      durationMs: number,
    ): TrackEntry => ({
      track,
      label: label.slice(0, MAX_LABEL_CHARS),
      startEpochMs: capture.documents[0]!.timeOriginMs + atMs,
      durationMs,
    });
    const entries: TrackEntry[] = [];
    for (const hitch of hitches) {
      const key = `${hitch.startMs} ${hitch.cause}`;
      if (this.#shownHitches.has(key)) continue;
      this.#shownHitches.add(key);
      entries.push(entry('Hitches', hitchSentence(capture, hitch), hitch.startMs, hitch.durationMs));
    }
    const sinceMs = this.#shownUntilMs.get(document) ?? -Infinity;
    let untilMs = sinceMs;
    const addNew = <Item extends { atMs: number }>(
      items: { at(index: number): Item | undefined },
      toEntry: (item: Item) => TrackEntry | undefined,
    ): void => {
      for (let back = 1; back <= MAX_COMPILES_PER_BATCH; back++) {
        const item = items.at(-back);
        if (!item || item.atMs <= sinceMs) return;
        untilMs = Math.max(untilMs, item.atMs);
        const added = toEntry(item);
        if (added) entries.push(added);
      }
    };
    addNew(document.links, ({ program, atMs }) =>
      program.isPreexisting ? undefined : entry('Compiles', `Link ${programName(program)}`, atMs, 0),
    );
    addNew(document.pipelines, ({ program, atMs }) =>
      program.isPreexisting ? undefined : entry('Compiles', `First draw of ${programName(program)}`, atMs, 0),
    );
    addNew(document.calls, ({ kind, method, program, atMs, durationMs }) =>
      kind === 'compile'
        ? entry(
            'Compiles',
            program ? `${method} waits for ${programName(program)}` : method,
            atMs,
            durationMs,
          )
        : undefined,
    );
    this.#shownUntilMs.set(document, untilMs);
    return entries;
  }
}
