import type { Capture } from '../capture/capture.ts';
import { whyCutOff } from '../capture/cut-off.ts';
import type { Context, RecordedDocument } from '../capture/model.ts';
import { PROFILE_CAVEAT } from './override.ts';
import { isSoftwareRendered } from './renderer.ts';
import { MIN_MEDIAN_FRAMES } from './thresholds.ts';
import { unrecordedCanvasCount } from './worker-canvases.ts';

export interface Limit {
  id:
    | 'attached-late'
    | 'software-renderer'
    | 'no-gpu-time'
    | 'too-few-frames'
    | 'gap'
    | 'cut-off'
    | 'recorder-fault'
    | 'unrecorded-worker'
    | 'context-lost'
    | 'forced-profile'
    | 'late-profile'
    | 'slowed';
  text: string;
}

/** Why a context's frames have no GPU time, or null if they do. */
export function whyNoGpuTime(context: Context): string | null {
  if (context.api === '2d') return 'browsers offer no GPU timer for Canvas 2D';
  if (context.isPreexisting) return 'it needs a reload';
  if (!context.hasGpuTimer) return 'the browser offers no GPU timer';
  const latestWork = context.document.frames
    .slice(-MIN_MEDIAN_FRAMES)
    .flatMap(({ work }) => work.filter((each) => each.context === context));
  const isUntimed = latestWork.length > 0 && latestWork.every(({ gpuMs }) => gpuMs === null);
  return isUntimed
    ? 'the page is using the only GPU timer or draws to several views at once, or the GPU gave no answer'
    : null;
}

function overrideLimits({ override }: RecordedDocument): Limit[] {
  const limits: Limit[] = [];
  if (override?.profile) {
    limits.push({
      id: 'forced-profile',
      text: `Recorded under the profile “${override.profile.name}”. ${PROFILE_CAVEAT}`,
    });
  }
  if (override?.isLate) {
    limits.push({
      id: 'late-profile',
      text: 'The profile arrived after this page had started, so the page may have read the real device first.',
    });
  }
  if (override?.waits.length) {
    limits.push({
      id: 'slowed',
      text: 'A forced slowdown held this page up after its frames. Frame times and hitches include that time, which is not the page’s own.',
    });
  }
  return limits;
}

function notedLimits(document: RecordedDocument): Limit[] {
  const limits: Limit[] = [];
  const fault = document.notes.find(({ kind }) => kind === 'recorderFault');
  if (fault) {
    limits.push({
      id: 'recorder-fault',
      text: `The recorder failed at times and the page went on, so counts may be too low. The first error: ${fault.text}`,
    });
  }
  const why = whyCutOff(document);
  if (why)
    limits.push({
      id: 'cut-off',
      text: `This recording was cut off, and its last moments are missing. ${why}`,
    });
  return limits;
}

/** What a page load lacks that is no limit of any one context, and may be why it has none. */
export function pageLimits(capture: Capture, page: RecordedDocument): Limit[] {
  const count = unrecordedCanvasCount(capture, page);
  if (count === 0) return [];
  const text = `A worker seems to own ${count === 1 ? 'a canvas' : `${count} canvases`} of this page, and its drawing was not recorded.`;
  return [{ id: 'unrecorded-worker', text }];
}

/** What the reader should know before trusting the figures for a context. */
export function limitsOf(context: Context): Limit[] {
  const { document } = context;
  const limits: Limit[] = [];
  const noGpuTime = whyNoGpuTime(context);
  if (document.isAttachedLate) {
    limits.push({
      id: 'attached-late',
      text: 'Recording began after this page had started. Earlier compiles and their call sites, GPU time, and calls through methods or extensions that the page had already fetched are missing.',
    });
  } else if (noGpuTime) {
    limits.push({
      id: 'no-gpu-time',
      text: `GPU time is unavailable: ${noGpuTime}. Stalls outside script are inferred.`,
    });
  }
  if (isSoftwareRendered(context)) {
    limits.push({
      id: 'software-renderer',
      text: 'These times come from a software renderer. Counts and causes carry over to a real GPU; milliseconds do not.',
    });
  }
  limits.push(...overrideLimits(document));
  if (document.frames.length < MIN_MEDIAN_FRAMES) {
    limits.push({
      id: 'too-few-frames',
      text: `Hitches are judged once there are ${MIN_MEDIAN_FRAMES} frames to compare; there ${document.frames.length === 1 ? 'is' : 'are'} ${document.frames.length}.`,
    });
  }
  if (document.missingBatches > 0) {
    limits.push({
      id: 'gap',
      text: `Parts of the recording were lost (${document.missingBatches}), so counts are too low.`,
    });
  }
  limits.push(...notedLimits(document));
  if (context.isLost) limits.push({ id: 'context-lost', text: 'This context has been lost.' });
  return limits;
}
