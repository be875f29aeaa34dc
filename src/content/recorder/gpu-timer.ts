/**
 * Times a context's work on the GPU with timer queries, one for each stretch of calls and one of its own
 * for each first draw. Where there is no timer, a fence still tells when a first draw has finished.
 *
 * WebGL allows one timer query at a time, so ours ends as soon as the page reaches for its own, and that
 * stretch has no GPU time. Reading the disjoint flag clears it, so each side's reading is kept for the other.
 * GL refuses to draw to several views at once while a timer runs, so a context that does has only fences.
 */
import {
  CURRENT_QUERY,
  GPU_DISJOINT_EXT,
  QUERY_RESULT,
  QUERY_RESULT_AVAILABLE,
  TIME_ELAPSED_EXT,
} from './gl-enums.ts';
import type { Patcher } from './patcher.ts';

/** Enough for a scene that first draws hundreds of pipelines in one frame. */
const MAX_PENDING_SPANS = 512;
/** Frames wait for their GPU time, so a query that never answers must not hold them for long. */
const GIVE_UP_MS = 5000;

export interface GpuSpan {
  isPending: boolean;
  gpuMs: number | null;
}

interface PendingSpan extends GpuSpan {
  query: WebGLQuery | null;
  fence: WebGLSync | null;
  pipelineId: number;
  firstPolledAtMs: number | undefined;
}

const QUERY_METHODS = ['createQuery', 'beginQuery', 'endQuery', 'getQuery', 'getQueryParameter'] as const;
const FENCE_METHODS = ['fenceSync', 'getSyncParameter', 'deleteSync'] as const;
type Queries = Pick<WebGL2RenderingContext, (typeof QUERY_METHODS)[number]>;
type Fences = Pick<WebGL2RenderingContext, (typeof FENCE_METHODS)[number]>;
type Basics = Pick<WebGLRenderingContext, 'getParameter' | 'isContextLost'>;

const SYNC_GPU_COMMANDS_COMPLETE = 0x9117;
const SYNC_STATUS = 0x9114;
const SIGNALED = 0x9119;

function queriesOfWebGl1(patcher: Patcher, extension: object): Queries {
  const names = QUERY_METHODS.map((name) => `${name.replace('Parameter', 'Object')}EXT`);
  const methods = patcher.unwrapped(extension as Record<string, unknown>, names);
  return Object.fromEntries(QUERY_METHODS.map((name, index) => [name, methods[names[index]!]])) as Queries;
}

/** Frames keep their spans for a while, and a query would keep its whole context alive. */
function release(span: PendingSpan): void {
  span.isPending = false;
  span.query = span.fence = null;
}

/** A document's timers that wait for results. Those that don't are left out, so that their contexts can go. */
export class PendingTimers {
  readonly #timers = new Set<GpuTimer>();
  /** A first draw is polled at every refresh, since when it finished tells whether it caused a stall. */
  hasFirstDraws = false;

  add(timer: GpuTimer): void {
    this.#timers.add(timer);
    this.hasFirstDraws ||= timer.pendingFirstDraws > 0;
  }

  poll(scope: 'all' | 'firstDraws', nowMs: number): void {
    this.hasFirstDraws = false;
    for (const timer of this.#timers) {
      if (scope === 'all' || timer.pendingFirstDraws > 0) timer.poll(nowMs);
      if (!timer.isPending) this.#timers.delete(timer);
      this.hasFirstDraws ||= timer.pendingFirstDraws > 0;
    }
  }

  clear(): void {
    this.#timers.clear();
  }
}

export class GpuTimer {
  readonly #timers: PendingTimers;
  readonly #basics: Basics;
  readonly #queries: Queries | undefined;
  readonly #fences: Fences | undefined;
  readonly #onFirstDrawDone: (pipelineId: number, gpuMs: number | null) => void;
  readonly #spareQueries: WebGLQuery[] = [];
  readonly #pending: PendingSpan[] = [];
  #spans: GpuSpan[] = [];
  #isRunning = false;
  #hasPageUsedTimer = false;
  #isBarred = false;
  #isDisjointForPage = false;
  #isDisjointForUs = false;
  pendingFirstDraws = 0;

  constructor(
    { patcher, timers }: { patcher: Patcher; timers: PendingTimers },
    gl: WebGLRenderingContext | WebGL2RenderingContext,
    timerExtension: object | null,
    onFirstDrawDone: (pipelineId: number, gpuMs: number | null) => void,
  ) {
    this.#basics = patcher.unwrapped(gl, ['getParameter', 'isContextLost']);
    this.#timers = timers;
    this.#onFirstDrawDone = onFirstDrawDone;
    if ('fenceSync' in gl) this.#fences = patcher.unwrapped(gl, FENCE_METHODS);
    if (timerExtension) {
      this.#queries =
        'fenceSync' in gl ? patcher.unwrapped(gl, QUERY_METHODS) : queriesOfWebGl1(patcher, timerExtension);
    }
  }

  get isPending(): boolean {
    return this.#pending.length > 0;
  }

  /** The stretch that the latest calls fell in. */
  get latestSpan(): GpuSpan | undefined {
    return this.#spans.at(-1);
  }

  /** Begins a stretch. `pipelineId` is 0 unless the stretch is that pipeline's first draw. */
  begin(pipelineId = 0): void {
    if (this.#isRunning) this.#end();
    const queries = this.#queries;
    const isFree =
      queries &&
      !this.#isBarred &&
      this.#pending.length < MAX_PENDING_SPANS &&
      !(this.#hasPageUsedTimer && queries.getQuery(TIME_ELAPSED_EXT, CURRENT_QUERY));
    const query = isFree ? (this.#spareQueries.pop() ?? queries.createQuery()) : null;
    if (!queries || !query) {
      this.#spans.push({ isPending: false, gpuMs: null });
      return;
    }
    queries.beginQuery(TIME_ELAPSED_EXT, query);
    this.#isRunning = true;
    this.#spans.push(this.#await(query, null, pipelineId));
  }

  endFirstDraw(pipelineId: number): void {
    if (this.#isRunning) this.begin();
    else if (this.#fences && this.#pending.length < MAX_PENDING_SPANS) {
      const fence = this.#fences.fenceSync(SYNC_GPU_COMMANDS_COMPLETE, 0);
      if (fence) this.#await(null, fence, pipelineId);
    }
  }

  /** Ends the running stretch, and returns those since the last call. */
  finish(): GpuSpan[] {
    this.#end();
    const spans = this.#spans;
    this.#spans = [];
    return spans;
  }

  yieldToPage(): void {
    this.#hasPageUsedTimer = true;
    this.#end();
    this.#spans.push({ isPending: false, gpuMs: null });
  }

  /** For good. */
  bar(): void {
    if (!this.#isBarred) this.yieldToPage();
    this.#isBarred = true;
  }

  /** What the page's read of the disjoint flag would have given without ours. */
  disjointForPage(isDisjoint: boolean): boolean {
    this.#isDisjointForUs ||= isDisjoint;
    const result = isDisjoint || this.#isDisjointForPage;
    this.#isDisjointForPage = false;
    return result;
  }

  poll(nowMs: number): void {
    // After a loss nothing is pending, and a restored context would refuse the query for the disjoint flag.
    if (!this.isPending) return;
    if (this.#basics.isContextLost()) return this.abandon();
    if (this.#queries && this.#basics.getParameter(GPU_DISJOINT_EXT)) {
      this.#isDisjointForPage = this.#isDisjointForUs = true;
    }
    // The GPU finishes work in order, so the first unfinished span ends the search.
    while (this.#pending.length > (this.#isRunning ? 1 : 0)) {
      const span = this.#pending[0]!;
      if (!this.#collect(span)) {
        span.firstPolledAtMs ??= nowMs;
        if (nowMs - span.firstPolledAtMs > GIVE_UP_MS) this.abandon();
        break;
      }
      this.#pending.shift();
      release(span);
      if (span.pipelineId) {
        this.pendingFirstDraws--;
        this.#onFirstDrawDone(span.pipelineId, span.gpuMs);
      }
    }
    this.#isDisjointForUs = false;
  }

  abandon(): void {
    this.#end();
    for (const span of this.#pending.splice(0)) release(span);
    this.pendingFirstDraws = 0;
  }

  #await(query: WebGLQuery | null, fence: WebGLSync | null, pipelineId: number): PendingSpan {
    const span = { isPending: true, gpuMs: null, query, fence, pipelineId, firstPolledAtMs: undefined };
    if (pipelineId) this.pendingFirstDraws++;
    if (this.#pending.push(span) === 1 || pipelineId) this.#timers.add(this);
    return span;
  }

  /** False while the GPU has not finished the span. */
  #collect(span: PendingSpan): boolean {
    const { query, fence } = span;
    if (fence && this.#fences) {
      if (this.#fences.getSyncParameter(fence, SYNC_STATUS) !== SIGNALED) return false;
      this.#fences.deleteSync(fence);
    } else if (query && this.#queries) {
      if (!this.#queries.getQueryParameter(query, QUERY_RESULT_AVAILABLE)) return false;
      if (!this.#isDisjointForUs)
        span.gpuMs = Number(this.#queries.getQueryParameter(query, QUERY_RESULT)) / 1e6;
      this.#spareQueries.push(query);
    }
    return true;
  }

  #end(): void {
    if (this.#isRunning) this.#queries?.endQuery(TIME_ELAPSED_EXT);
    this.#isRunning = false;
  }
}
