import type { ProgramMirror } from '../program-mirror.ts';
import { type Twin, UNREWRITABLE } from './twin.ts';
import { Unmeasurable } from './uniform-values.ts';

/** A frame of a large game uses about a hundred. */
const MAX_TWINS = 200;

export function reasonOf(error: unknown): string {
  return error instanceof Unmeasurable ? error.message : UNREWRITABLE;
}

/** What a probe has built for each of the page's programs, or why it couldn't. */
export class TwinShelf<Entry extends { twins: readonly Twin[] }> {
  readonly #build: (page: ProgramMirror) => Entry;
  readonly #entries = new Map<ProgramMirror, Entry | string>();

  constructor(build: (page: ProgramMirror) => Entry) {
    this.#build = build;
  }

  /** Doesn't wait for the link. A string is the reason why there is none. */
  start(page: ProgramMirror): Entry | string {
    let entry = this.#entries.get(page);
    if (entry) return entry;
    try {
      entry =
        this.#entries.size < MAX_TWINS
          ? this.#build(page)
          : 'The frame uses more shaders than one inspection measures.';
    } catch (error) {
      entry = reasonOf(error);
    }
    this.#entries.set(page, entry);
    return entry;
  }

  /** As `start`, with the twins linked and up to date. */
  ready(page: ProgramMirror): Entry | string {
    const entry = this.start(page);
    try {
      if (typeof entry !== 'string') for (const twin of entry.twins) twin.refresh();
      return entry;
    } catch (error) {
      return reasonOf(error);
    }
  }

  /** Makes the queries that wait for the GPU process all together, before any draw of ours is in its queue. */
  settle(): void {
    // A query on a program that has been deleted since would raise an error.
    for (const page of this.#entries.keys()) if (page.isAlive) this.ready(page);
  }
}
