/** The warm-up runtime: `hitchscope/warmup`, and the body of the script that `hitchscope warmup` writes. */
import { DEFAULT_BUDGET_MS, LIST_FORMAT, LIST_VERSION } from '../facts.ts';
import type { StartWarmup, WarmupProgress, WarmupResult } from '../types.ts';
import * as GL from './enums.ts';
import { installHooks } from './hooks.ts';
import { findHost } from './host.ts';
import type { Gl, Methods } from './own-gl.ts';
import { type Director, PageContext } from './page-context.ts';

/** A loading screen is let go after this long with no context to warm, or with no progress. */
const NO_CONTEXT_MS = 2000;
const NO_PROGRESS_MS = 15_000;
/** And after this many frames in which the page's state forbade the draws that are left. */
const MAX_BLOCKED_FRAMES = 5;
/** A hidden tab gets no frames, and should go on loading. */
const FRAME_TIMEOUT_MS = 250;
/** A page that draws without waiting is about to be played. Its first frames, which load anyway, get more work. */
const HURRIED_FRAMES = 20;

export const startWarmup: StartWarmup = (list, options = {}) => {
  const totals = { failed: 0, worstFrameMs: 0, overran: new Set<string>() };
  const releasedZones = new Set<string>();
  const listeners = new Set<(progress: WarmupProgress) => void>();
  const waiters: ((result: WarmupResult) => void)[] = [];
  const contexts = new Set<WeakRef<PageContext>>();
  /** Those with work left at the last frame, and whether they have had a slice since. */
  let busy = new Map<PageContext, boolean>();
  const now = performance.now.bind(performance);
  let requestFrame: (callback: () => void) => void;
  let progress: WarmupProgress = { done: 0, total: 0, fraction: 0 };
  let hurriedFramesLeft = options.budgetMs ? 0 : HURRIED_FRAMES;
  let isRejected = false;
  let pendingFrame: (() => void) | undefined;
  let frameStartMs = 0;
  let progressAtMs = 0;

  function reject(reason: string): void {
    // In a later task, as a recorder may be injected just after this script.
    if (!isRejected) setTimeout(() => findHost().note({ step: 'rejected', text: reason }));
    isRejected = true;
    publish(0, 0, 1);
    resolveWaiters('rejected');
  }

  function isListAccepted(): boolean {
    const declared =
      options.appVersion ??
      globalThis.document?.querySelector<HTMLMetaElement>('meta[name=hitchscope-app-version]')?.content;
    const stamped = list.stamp.appVersion;
    if (declared && stamped && declared !== stamped)
      reject(`it is for app version ${stamped}, and the page declares ${declared}`);
    return !isRejected;
  }

  function publish(done: number, total: number, fraction: number): void {
    if (done === progress.done && total === progress.total && fraction === progress.fraction) return;
    progressAtMs = now();
    const current = (progress = { done, total, fraction });
    // Each in its own microtask, so that one that throws harms nothing.
    for (const listener of listeners) queueMicrotask(() => listener(current));
  }

  function resolveWaiters(outcome: WarmupResult['outcome']): void {
    for (const resolve of waiters.splice(0))
      resolve({ ...progress, ...totals, overran: [...totals.overran], outcome });
  }

  function wake(): void {
    if (pendingFrame || isRejected) return;
    const once = (pendingFrame = (): void => {
      if (pendingFrame !== once) return;
      pendingFrame = undefined;
      onFrame();
    });
    setTimeout(once, FRAME_TIMEOUT_MS);
    requestFrame(once);
  }

  function guarded(context: PageContext, work: () => void): void {
    findHost().unseen(() => {
      try {
        work();
      } catch {
        totals.failed++;
        context.warmer?.giveUp();
      }
    });
  }

  /**
   * Drawing on the canvas makes the browser show it anew, and blank unless the page has drawn too. So the
   * canvas is used only before the page's first picture, or at the end of a task in which the page cleared it.
   */
  function onClear(context: PageContext): void {
    context.hasBegun = true;
    if (busy.get(context) !== false || context.gl.getParameter(GL.FRAMEBUFFER_BINDING)) return;
    busy.set(context, true);
    queueMicrotask(() => guarded(context, () => context.warmer?.runSlice(true)));
  }

  function onFrame(): void {
    const frameMs = now() - frameStartMs;
    frameStartMs += frameMs;
    const earlier = busy;
    const isStuck = frameStartMs - progressAtMs > NO_PROGRESS_MS;
    let outcome: WarmupResult['outcome'] | undefined;
    let isWorking = false;
    let done = 0;
    let total = 0;
    busy = new Map();
    for (const reference of contexts) {
      const context = reference.deref();
      if (!context) contexts.delete(reference);
      else
        guarded(context, () => {
          context.recognise();
          const { warmer } = context;
          if (!warmer) return;
          // Stands if what follows throws.
          const outcomeSoFar = outcome;
          outcome = 'stopped';
          if (earlier.has(context) && !warmer.blockedFrames)
            warmer.endFrame(frameMs, !context.isBlank && hurriedFramesLeft-- > 0);
          if (earlier.get(context) === false) warmer.runSlice(context.isBlank);
          const count = warmer.count();
          total += count.total;
          done += count.total - count.left.length;
          if (warmer.hasGivenUp) return;
          outcome = outcomeSoFar ?? 'warmed';
          if (count.left.length > 0) {
            busy.set(context, false);
            // Waiting for the page is no fault, so the time allowed for progress starts after it.
            if (warmer.blockedFrames) progressAtMs = frameStartMs;
            else if (isStuck && earlier.has(context)) warmer.giveUp();
            if (warmer.blockedFrames > MAX_BLOCKED_FRAMES) outcome = 'blocked';
            else isWorking = true;
          }
        });
    }
    if (outcome) {
      publish(done, total, outcome === 'warmed' && !isWorking ? 1 : done / (total || 1));
      if (!isWorking) resolveWaiters(outcome);
    } else if (frameStartMs - progressAtMs > NO_CONTEXT_MS) resolveWaiters('idle');
    if (busy.size + waiters.length > 0) wake();
  }

  function warm(...zones: string[]): Promise<WarmupResult> {
    for (const zone of zones) releasedZones.add(zone);
    hurriedFramesLeft = 0;
    progressAtMs = now();
    return new Promise((resolve) => {
      waiters.push(resolve);
      if (isRejected || !isListAccepted()) resolveWaiters('rejected');
      else wake();
    });
  }

  try {
    if (list.format !== LIST_FORMAT || list.version !== LIST_VERSION)
      throw new Error('its format is unknown');
    const director: Director = {
      list,
      totals,
      now,
      wake,
      isListAccepted,
      budgetMs: options.budgetMs ?? DEFAULT_BUDGET_MS,
      sourceIndexes: new Map(list.sources.map((source, index) => [source, index])),
      isWanted: (zones) => zones.some((zone) => releasedZones.has(zone) || !list.heldZones.includes(zone)),
    };
    const announcements = list.pipelines.map(({ id, program }) => ({
      step: 'listed' as const,
      key: id,
      text: list.programs[program]!.name,
    }));
    const onContext = (gl: Gl, natives: Methods): PageContext => {
      for (const announcement of announcements.splice(0)) findHost().note(announcement);
      const context = new PageContext(gl, natives, director);
      contexts.add(new WeakRef(context));
      wake();
      return context;
    };
    if (isListAccepted()) {
      findHost().beneath(() => {
        requestFrame = requestAnimationFrame.bind(globalThis);
        installHooks({ onContext, onClear });
      });
    }
  } catch (error) {
    reject((error as Error).message);
  }

  return {
    warm,
    get ready() {
      return warm();
    },
    get progress() {
      return progress;
    },
    onProgress(listener) {
      hurriedFramesLeft = 0;
      listeners.add(listener);
      listener(progress);
      return () => void listeners.delete(listener);
    },
  };
};
