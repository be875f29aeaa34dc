import type { CaptureEvent } from '../../capture/schema.ts';
import { attempt } from './faults.ts';

/** Engines put ten to twenty frames between the app's line and WebGL. */
const STACK_DEPTH = 48;
/** Past this, remembered text is forgotten, and is sent again if it comes back. */
const MAX_REMEMBERED_CHARS = 4_000_000;
const MAX_URL_CHARS = 500;

/** Something whose running state is written once a batch instead of at every change. */
export interface Summary {
  summarize(isFinal?: boolean): CaptureEvent;
}

/** The events of the next batch, and the ids that they use. */
export class Journal {
  /** The standalone build is served from the page's origin, so no URL gives its frames away, and it sets this. */
  static withoutOwnFrames = (stack: string): string => stack;

  readonly #onWrite: () => void;
  #events: CaptureEvent[] = [];
  readonly #changedSummaries = new Set<Summary>();
  readonly #textIds = { stack: new Map<string, number>(), source: new Map<string, number>() };
  #rememberedChars = 0;
  #lastId = 0;

  constructor(onWrite: () => void) {
    this.#onWrite = onWrite;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  write(event: CaptureEvent): void {
    // A fault is written here too, and may be that of a page's `push`.
    this.#events[this.#events.length] = event;
    this.#onWrite();
  }

  noteChange(summary: Summary): void {
    this.#changedSummaries.add(summary);
  }

  take(isFinal: boolean): CaptureEvent[] {
    const events = this.#events;
    this.#events = [];
    for (const summary of this.#changedSummaries) attempt(() => events.push(summary.summarize(isFinal)));
    this.#changedSummaries.clear();
    return events;
  }

  /** Writes a text the first time it is seen. */
  textId(type: 'stack' | 'source', text: string): number {
    let id = this.#textIds[type].get(text);
    if (id !== undefined) return id;
    this.#rememberedChars += text.length;
    if (this.#rememberedChars > MAX_REMEMBERED_CHARS) {
      for (const ids of Object.values(this.#textIds)) ids.clear();
      this.#rememberedChars = text.length;
    }
    id = this.nextId();
    this.#textIds[type].set(text, id);
    this.write({ type, id, text });
    return id;
  }

  stackId(): number {
    // The page's own formatter must neither run nor shape the text.
    const overrides = { stackTraceLimit: STACK_DEPTH, prepareStackTrace: undefined };
    const names = Object.keys(overrides).filter(
      (name) => Object.getOwnPropertyDescriptor(Error, name)?.writable,
    );
    const saved = names.map((name): unknown => Reflect.get(Error, name));
    for (const name of names) Reflect.set(Error, name, Reflect.get(overrides, name));
    const stack: unknown = new Error().stack;
    names.forEach((name, index) => Reflect.set(Error, name, saved[index]));
    return typeof stack === 'string' ? this.textId('stack', Journal.withoutOwnFrames(stack)) : 0;
  }
}

/** A data URL is the whole image, and nobody recognises it by more than its type. */
export function shortUrl(url: string): string {
  return url.startsWith('data:') ? `${/^[^,;]{0,40}/.exec(url)?.[0]}…` : url.slice(0, MAX_URL_CHARS);
}
