import { HitchFinder, hitchKey } from '../analysis/hitch-finder.ts';
import type { Hitch } from '../analysis/hitch.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import { Capture } from '../capture/capture.ts';
import { checkCounts, FILE_LIMITS, FileCounts, pastSizeLimit } from '../capture/file-limits.ts';
import type { CaptureRecord } from '../capture/schema.ts';

/** A capture with its hitches. It takes new records while it is still reading the earlier ones. */
export class JudgedCapture {
  readonly capture = new Capture();
  /** Rejects if the earlier records can't be read. Nothing is judged then, as its indexes would be wrong. */
  readonly caughtUp: Promise<void>;
  readonly #hitches = new Map<string, Hitch>();
  readonly #untold = new Map<string, Hitch>();
  #thresholds: Thresholds;
  #finder: HitchFinder;
  /** New records, until the earlier ones are in. */
  #backlog: CaptureRecord[] | undefined;
  #isAbandoned = false;
  readonly #counts = new FileCounts();
  #chars = 0;

  constructor(thresholds: Thresholds, earlierLines?: AsyncIterable<string[]>) {
    this.#thresholds = thresholds;
    this.#finder = new HitchFinder(this.capture, thresholds);
    this.caughtUp = earlierLines ? this.#catchUp(earlierLines) : Promise.resolve();
    this.caughtUp.catch(() => this.abandon());
  }

  get thresholds(): Thresholds {
    return this.#thresholds;
  }

  get isCatchingUp(): boolean {
    return this.#backlog !== undefined;
  }

  get hitchCount(): number {
    return this.#hitches.size;
  }

  /** Counts a record that is about to be added. Throws where a file with it could no longer be opened. */
  checkRoom(record: CaptureRecord, line: string): void {
    checkCounts(this.capture, record);
    this.#counts.add(record);
    if ((this.#chars += line.length) > FILE_LIMITS.inflatedBytes)
      throw pastSizeLimit(FILE_LIMITS.inflatedBytes, 'of records');
  }

  /** Returns the hitches that are new or have changed since the last that it gave. */
  add(record: CaptureRecord): Hitch[] {
    if (this.#isAbandoned || this.#backlog?.push(record)) return [];
    this.capture.add(record);
    this.#judge();
    const untold = [...this.#untold.values()];
    this.#untold.clear();
    return untold;
  }

  allHitches(thresholds: Thresholds): Hitch[] {
    const { hitchMs, hitchRatio } = this.#thresholds;
    this.#thresholds = thresholds;
    if (thresholds.hitchMs !== hitchMs || thresholds.hitchRatio !== hitchRatio) {
      this.#finder = new HitchFinder(this.capture, thresholds);
      this.#hitches.clear();
      this.#judge();
    }
    this.#untold.clear();
    return [...this.#hitches.values()];
  }

  abandon(): void {
    this.#isAbandoned = true;
  }

  async #catchUp(pages: AsyncIterable<string[]>): Promise<void> {
    const backlog: CaptureRecord[] = (this.#backlog = []);
    for await (const lines of pages) {
      if (this.#isAbandoned) return;
      for (const line of lines) {
        const record = JSON.parse(line) as CaptureRecord;
        this.#counts.add(record);
        this.#chars += line.length;
        this.capture.add(record);
      }
      this.#judge();
    }
    for (const record of backlog) this.capture.add(record);
    this.#judge();
    this.#backlog = undefined;
  }

  #judge(): void {
    for (const hitch of this.#finder.update()) {
      this.#hitches.set(hitchKey(hitch), hitch);
      this.#untold.set(hitchKey(hitch), hitch);
    }
  }
}
