/** The few sentences that every report opens with, for someone who has not seen the page run. */
import type { Cause, Hitch } from '../analysis/hitch.ts';
import { isAfterLoading } from '../analysis/loading.ts';
import { mainContext } from '../analysis/main-context.ts';
import { PacingMeter } from '../analysis/pacing.ts';
import { isSoftwareRendered } from '../analysis/renderer.ts';
import { largest, rankGroups } from '../analysis/statistics.ts';
import { MIN_MEDIAN_FRAMES, type Thresholds } from '../analysis/thresholds.ts';
import { counted, formatCount, formatMs } from '../analysis/wording.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import type { Finding } from '../findings/finding.ts';

const MAX_TITLE_CHARS = 120;

/** Each completes "It came from …". */
const CAUSE_WORDS: Record<Cause, string> = {
  compile: 'building shaders during play',
  upload: 'sending textures or buffers to the GPU',
  sync: 'script waiting for the GPU',
  resize: 'resizing the canvas or its render targets',
  script: 'slow script',
  gpu: 'heavy drawing on the GPU',
  unknown: 'something that was not recorded',
};

/** The page's own title where the capture has it, and else its address. */
export function reportTitle({ cover, documents }: Capture): string {
  const url = documents.findLast(({ realm }) => realm === 'page')?.url ?? documents[0]?.url;
  const title = cover?.title.trim() || url?.replace(/^\w+:\/\/([^/]*@)?|[?#].*/gs, '') || 'Empty capture';
  return title.length > MAX_TITLE_CHARS ? `${title.slice(0, MAX_TITLE_CHARS - 1)}…` : title;
}

function paceSentence({ document, framesDrawn }: Context): string {
  const pacing = new PacingMeter(document).read(0);
  if (!pacing || pacing.p50Ms === 0)
    return `The page drew ${counted(framesDrawn, 'frame')} and ran no steady loop, so it has no frame rate.`;
  const seconds = (pacing.durationMs / 1000).toFixed(1);
  return `The page ran for ${seconds} s, usually at ${counted(Math.round(1000 / pacing.p50Ms), 'frame')} a second.`;
}

function causeSentence(hitches: readonly Hitch[]): string {
  const [main, ...others] = rankGroups(
    hitches,
    ({ cause }) => cause,
    ({ durationMs, usualMs }) => durationMs - usualMs,
  );
  const isInferred = main!.key !== 'unknown' && main!.items.every(({ basis }) => basis === 'inferred');
  const subject =
    others.length > 0 ? 'The largest loss of time' : hitches.length === 1 ? 'That' : 'Each of them';
  return `${subject} ${isInferred ? 'probably ' : ''}came from ${CAUSE_WORDS[main!.key]}.`;
}

function hitchSentences(
  capture: Capture,
  main: Context,
  hitches: readonly Hitch[],
  thresholds: Thresholds,
): string[] {
  const inPlay = hitches.filter(({ contextIndex, startMs }) =>
    isAfterLoading(capture.contexts[contextIndex]!, startMs, thresholds),
  );
  const worst = largest(inPlay, ({ durationMs }) => durationMs);
  if (worst) {
    const times = ['once', 'twice'][inPlay.length - 1] ?? `${formatCount(inPlay.length)} times`;
    const length = `${inPlay.length > 1 ? 'up to ' : ''}${formatMs(worst.durationMs)}`;
    const documents = new Set([main.document.index, ...inPlay.map(({ documentIndex }) => documentIndex)]);
    const scope = documents.size > 1 ? ', counting its other loads and frames' : '';
    return [`After loading it stuttered ${times}${scope}, for ${length}.`, causeSentence(inPlay)];
  }
  if (main.document.frames.length < MIN_MEDIAN_FRAMES)
    return [`That is too little to tell whether it stutters, which takes ${MIN_MEDIAN_FRAMES} frames.`];
  const { startMs } = main.document.frames.at(-1)!;
  if (!isAfterLoading(main, startMs, thresholds))
    return ['The recording ended before loading did, so it can’t tell whether the page stutters in play.'];
  const loading = hitches.length > 0 ? `; while loading it had ${counted(hitches.length, 'long frame')}` : '';
  return [`It did not stutter after loading${loading}.`];
}

function findingSentence([first, ...rest]: readonly Finding[]): string[] {
  if (!first) return [];
  const lead = rest.length > 0 ? `Of ${rest.length + 1} findings, start with` : 'There is one finding:';
  return [`${lead} “${first.title}”.`];
}

function caveats(main: Context): string[] {
  const { override, isAttachedLate } = main.document;
  return [
    override?.profile && `The page was told that it ran on the device profile “${override.profile.name}”.`,
    override?.waits.length && 'A forced slowdown is part of these times.',
    isAttachedLate && 'Recording began after the page had started, so its loading is missing.',
    isSoftwareRendered(main) && 'The times come from a software renderer, and a real GPU’s will differ.',
  ].filter((text) => typeof text === 'string');
}

/** Takes hitches with those from loading among them, and findings as ranked. */
export function reportSummary(
  capture: Capture,
  hitches: readonly Hitch[],
  findings: readonly Finding[],
  thresholds: Thresholds,
  main = mainContext(capture),
): string {
  if (!main) return 'No WebGL or Canvas 2D context was recorded.';
  const course =
    main.totals.draws > 0
      ? [paceSentence(main), ...hitchSentences(capture, main, hitches, thresholds)]
      : ['The page made a context, but drew nothing while it was recorded.'];
  return [...course, ...findingSentence(findings), ...caveats(main)].join(' ');
}
