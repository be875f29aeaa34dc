/** Works with a warm-up script on the page, so that the capture shows the page's calls and not the script's. */
import { WARMUP_EVENT, WARMUP_STEPS, type WarmupHost } from '../../capture/warmup-protocol.ts';
import type { Contexts } from './contexts.ts';
import { attempt, guarded } from './faults.ts';
import { roundMs } from './frame-queue.ts';

const MAX_TEXT_CHARS = 2000;

/** Any script can send a note, and one of the wrong type would spoil its whole batch. */
function textOf(value: unknown): string {
  return typeof value === 'string' ? value.slice(0, MAX_TEXT_CHARS) : '';
}

export function hostWarmup(contexts: Contexts, signal: AbortSignal): void {
  const { patcher, journal, platform } = contexts.services;
  const host: WarmupHost = {
    beneath: (install) => patcher.reapplyAround(install),
    unseen: (work) => contexts.ignoreDuring(work),
    note({ step, key, text, durationMs = 0, program }, gl) {
      if (!WARMUP_STEPS.includes(step) || !Number.isFinite(durationMs)) return;
      attempt(() =>
        journal.write({
          type: 'warmup',
          step,
          atMs: roundMs(platform.now()),
          durationMs: roundMs(durationMs),
          key: textOf(key),
          text: textOf(text),
          programId: contexts.known(gl)?.programs.knownProgram(program)?.id ?? 0,
        }),
      );
    },
  };
  const answer = (event: Event): void =>
    void Reflect.set(Object((event as CustomEvent).detail), 'host', host);
  self.addEventListener(WARMUP_EVENT, guarded(answer), { signal });
}
