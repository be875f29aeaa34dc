import type { Batch, CaptureEvent, DocumentInfo } from '../../capture/schema.ts';
import { BATCH_INTERVAL_MS } from '../page-events.ts';
import { realm } from '../realm.ts';
import { CallRing } from './call-ring.ts';
import { Contexts } from './contexts.ts';
import { attempt, guarded, reportFaultsTo } from './faults.ts';
import { FrameClock } from './frame-clock.ts';
import { FrameQueue, roundMs } from './frame-queue.ts';
import { PendingTimers } from './gpu-timer.ts';
import { installHooks } from './install.ts';
import { Journal, shortUrl } from './journal.ts';
import { TimelineObserver, watchSight } from './page-observers.ts';
import { Patcher } from './patcher.ts';
import { capturePlatform } from './platform.ts';
import { hostWarmup } from './warmup-host.ts';

/** After a long frame: just time for the GPU's figures and the browser's long-frame report to come in. */
const URGENT_BATCH_MS = 100;
const MAX_SOURCE_CHARS_PER_BATCH = 400_000;
/** A page that is still here this long after a navigation began has probably stayed. */
const NAVIGATION_MS = 3000;

function isReload(): boolean {
  const [entry] = (performance.getEntriesByType?.('navigation') ?? []) as PerformanceNavigationTiming[];
  return entry?.type === 'reload';
}

export interface RecorderOptions {
  /** The page's scripts have already run. */
  isLate: boolean;
  /** Its shaders are made to miss the program cache. */
  isCold?: boolean;
  /** Takes each batch as JSON. */
  send: (batchJson: string) => void;
}

/** Records this document's WebGL from construction until `stop`. */
export class Recorder {
  readonly patcher = new Patcher();
  readonly #options: RecorderOptions;
  readonly #realm = realm();
  readonly platform = capturePlatform();
  readonly journal = new Journal(() => this.#scheduleBatch());
  readonly #lifetime = new AbortController();
  readonly documentId = crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
  readonly #queue: FrameQueue;
  readonly contexts: Contexts;
  readonly clock: FrameClock;
  #timeline: TimelineObserver | undefined;
  #hasWorked = false;
  #sequence = 0;
  #batchTimer = 0;
  #batchDelayMs = Infinity;
  #leavingUntilMs = 0;

  constructor(options: RecorderOptions) {
    this.#options = options;
    reportFaultsTo((text) => {
      if (this.signal.aborted) return;
      // `roundMs` would call a built-in, which may be what failed.
      this.journal.write({ type: 'note', kind: 'recorderFault', atMs: this.platform.now(), text });
    });
    const ring = new CallRing();
    const queue = (this.#queue = new FrameQueue(ring, this.journal));
    const services = {
      platform: this.platform,
      patcher: this.patcher,
      journal: this.journal,
      ring,
      timers: new PendingTimers(),
      signal: this.signal,
    };
    const contexts = (this.contexts = new Contexts(services, () => this.#noteWork()));
    this.clock = new FrameClock(this.platform, contexts, (frame) => {
      const delayMs = queue.endFrame(frame) ? URGENT_BATCH_MS : BATCH_INTERVAL_MS;
      if (frame.startMs < this.#leavingUntilMs) this.#sendBatch(true);
      else if (delayMs < this.#batchDelayMs) this.#scheduleBatch(delayMs);
    });
    installHooks(contexts, this.clock, options.isLate);
    hostWarmup(contexts, this.#lifetime.signal);
    this.#flushAtPageHide();
    if (this.#realm === 'worker')
      this.patcher.intercept(globalThis, 'close', (call) => (this.#onLeave(), call()));
    // The top document's clock is the capture's, so it reports even with no WebGL of its own.
    if (this.#realm === 'page') this.#sendBatch(false);
  }

  /** Aborted when recording stops. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  sendNow(): void {
    this.#sendBatch(false);
  }

  /** Sends the single calls of the latest frames. */
  sendLatestCalls(): void {
    attempt(() => this.#queue.logLatestCalls());
    this.#sendBatch(false);
  }

  /** For a channel that closes before `pagehide`: sends what there is, and then each frame as it ends. */
  prepareToLeave(): void {
    this.#leavingUntilMs = this.platform.now() + NAVIGATION_MS;
    this.#onPageHide();
  }

  /** Sends everything, and puts back what was wrapped. */
  stop(): void {
    if (this.#lifetime.signal.aborted) return;
    attempt(() => this.clock.stop());
    attempt(() => this.#queue.logLatestCalls());
    this.#sendBatch(true);
    this.#lifetime.abort();
    attempt(() => this.contexts.stop());
    attempt(() => this.#timeline?.stop());
    attempt(() => this.patcher.restore());
  }

  #noteWork(): void {
    this.clock.noteWork();
    if (!this.#hasWorked) this.#watchPage();
  }

  #watchPage(): void {
    this.#hasWorked = true;
    this.#timeline = attempt(() => new TimelineObserver(this.journal));
    // A worker is told by whoever attached to it.
    if (this.#realm !== 'worker') attempt(() => watchSight(this.clock, this.#lifetime.signal));
    // `document.open` drops the window's listeners.
    this.#flushAtPageHide();
  }

  #flushAtPageHide(): void {
    self.addEventListener('pagehide', this.#onLeave, {
      capture: true,
      signal: this.#lifetime.signal,
    });
  }

  readonly #onLeave = (event?: PageTransitionEvent): void => {
    if (this.#realm !== 'page' && this.contexts.hasAny && !event?.persisted)
      attempt(() =>
        this.journal.write({ type: 'note', kind: 'left', atMs: roundMs(this.platform.now()), text: '' }),
      );
    this.#onPageHide();
  };

  readonly #onPageHide = (): void => {
    attempt(() => this.clock.cutShort());
    this.#sendBatch(true);
  };

  /** A batch that was asked for at least as urgently keeps its time. */
  #scheduleBatch(delayMs = BATCH_INTERVAL_MS): void {
    if (delayMs >= this.#batchDelayMs) return;
    this.platform.clearTimeout(this.#batchTimer);
    this.#batchDelayMs = delayMs;
    this.#batchTimer = this.platform.setTimeout(() => this.#sendBatch(false), delayMs);
  }

  readonly #sendBatch = guarded((isFinal: boolean) => {
    this.contexts.pollGpu();
    let events: CaptureEvent[];
    let rows: Pick<Batch, 'frames' | 'work'>;
    try {
      const marks = attempt(() => this.#timeline?.takeMarks()) ?? [];
      rows = this.#queue.takeRows(isFinal);
      events = marks.concat(this.journal.take(isFinal));
    } finally {
      // After a fault too, or no batch would ever be due again.
      this.platform.clearTimeout(this.#batchTimer);
      this.#batchDelayMs = Infinity;
    }
    if (!this.#queue.isEmpty) this.#scheduleBatch();

    const isFirst = this.#sequence === 0;
    if (events.length + rows.frames.length === 0 && !(isFirst && this.#realm === 'page')) return;
    // Each batch is one task in the panel, and a flood of shaders would make one of many megabytes.
    let sources: CaptureEvent[] = [];
    let sourceChars = 0;
    for (const event of events) {
      if (event.type !== 'source') continue;
      sources.push(event);
      if ((sourceChars += event.text.length) < MAX_SOURCE_CHARS_PER_BATCH) continue;
      this.#send({ frames: [], work: [], events: sources });
      [sources, sourceChars] = [[], 0];
    }
    this.#send({ ...rows, events: [...sources, ...events.filter(({ type }) => type !== 'source')] });
  });

  #send(contents: Pick<Batch, 'frames' | 'work' | 'events'>): void {
    const batch: Batch = {
      type: 'batch',
      documentId: this.documentId,
      document: this.#sequence === 0 ? this.#describeDocument() : undefined,
      sequence: this.#sequence++,
      ...contents,
    };
    this.#options.send(this.platform.stringify(batch));
  }

  #describeDocument(): DocumentInfo {
    return {
      url: shortUrl(location.href),
      realm: this.#realm,
      timeOriginMs: performance.timeOrigin,
      isAttachedLate: this.#options.isLate,
      isReload: (this.#realm === 'page' && attempt(isReload)) || undefined,
      isCold: this.#options.isCold || undefined,
      userAgent: navigator.userAgent,
    };
  }
}
