import type { CaptureEvent, EventOf } from '../../capture/schema.ts';
import { guarded } from './faults.ts';
import type { FrameClock } from './frame-clock.ts';
import { roundMs } from './frame-queue.ts';
import { type Journal, shortUrl } from './journal.ts';

/** Frameworks in development mode set thousands of marks a second; past this, only each name's latest is kept. */
const MAX_MARKS_PER_BATCH = 64;
const MAX_NAME_CHARS = 200;

interface ScriptTiming extends PerformanceEntry {
  invoker: string;
  sourceURL: string;
  sourceFunctionName: string;
  sourceCharPosition: number;
}

function isCrossOriginFrame(): boolean {
  try {
    return !window.top?.document;
  } catch {
    return true;
  }
}

/** Tells the clock when the browser has stopped showing this document, and so stopped its frames. */
export function watchSight(clock: FrameClock, signal: AbortSignal): void {
  let isInViewport = true;
  const update = guarded(() => clock.setOutOfSight(document.hidden || !isInViewport));
  update();
  window.addEventListener('visibilitychange', () => update(), { capture: true, signal });
  if (!isCrossOriginFrame()) return;
  const observer = new IntersectionObserver(
    guarded((entries: IntersectionObserverEntry[]) => {
      isInViewport = entries.at(-1)?.isIntersecting ?? true;
      update();
    }),
  );
  observer.observe(document.documentElement);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** Collects the page's marks, and the scripts of its long frames where the browser reports them. */
export class TimelineObserver {
  readonly #journal: Journal;
  readonly #observer = new PerformanceObserver(
    guarded((list: PerformanceObserverEntryList) => this.#collect(list.getEntries())),
  );
  readonly #entryPointIds = new Map<string, number>();
  #marks: EventOf<'mark'>[] = [];

  constructor(journal: Journal) {
    this.#journal = journal;
    for (const type of ['mark', 'long-animation-frame']) {
      if (PerformanceObserver.supportedEntryTypes.includes(type))
        this.#observer.observe({ type, buffered: true });
    }
  }

  /** Long scripts go to the journal as they come. Marks wait for a batch, and don't cause one. */
  takeMarks(): CaptureEvent[] {
    this.#collect(this.#observer.takeRecords());
    return this.#marks.splice(0);
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #collect(entries: PerformanceEntry[]): void {
    for (const entry of entries) {
      if (entry.entryType === 'mark') {
        this.#marks.push({
          type: 'mark',
          atMs: roundMs(entry.startTime),
          name: entry.name.slice(0, MAX_NAME_CHARS),
        });
      } else
        for (const script of (entry as unknown as { scripts: ScriptTiming[] }).scripts)
          this.#writeScript(script);
    }
    if (this.#marks.length <= MAX_MARKS_PER_BATCH) return;
    const latestByName = new Map(this.#marks.map((mark) => [mark.name, mark]));
    this.#marks = [...latestByName.values()].sort((a, b) => a.atMs - b.atMs).slice(-MAX_MARKS_PER_BATCH);
  }

  #writeScript({
    startTime,
    duration,
    invoker,
    sourceURL,
    sourceFunctionName,
    sourceCharPosition,
  }: ScriptTiming): void {
    const url = shortUrl(sourceURL);
    const key = `${sourceCharPosition} ${url}`;
    let stackId = this.#entryPointIds.get(key) ?? 0;
    if (url && !stackId) {
      this.#entryPointIds.set(key, (stackId = this.#journal.nextId()));
      const functionName = sourceFunctionName.slice(0, MAX_NAME_CHARS);
      this.#journal.write({
        type: 'entryPoint',
        id: stackId,
        url,
        functionName,
        charPosition: sourceCharPosition,
      });
    }
    const timing = { atMs: roundMs(startTime), durationMs: roundMs(duration) };
    this.#journal.write({ type: 'longScript', ...timing, invoker: shortUrl(invoker), stackId });
  }
}
