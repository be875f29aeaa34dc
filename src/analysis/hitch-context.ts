import type { Capture } from '../capture/capture.ts';
import type { Pipeline, Program } from '../capture/model.ts';
import { between, lastBefore } from '../capture/timeline.ts';
import { frameTotal } from './frame-length.ts';
import type { Hitch } from './hitch.ts';
import { sum } from './statistics.ts';

/** The frames before a hitch in which its cause can lie. */
const FRAMES_BEFORE = 2;

/** What was going on in a hitch's frame and the two before it, whether or not it was the cause. */
export interface HitchContext {
  newPrograms: Program[];
  newPipelines: Pipeline[];
  /** Programs, textures, buffers, framebuffers, renderbuffers and vertex arrays. */
  newObjects: number;
  /** Textures, buffers and renderbuffers; negative where more was freed. */
  bytesAdded: number;
  /** The page's latest `performance.mark`. */
  mark: { name: string; atMs: number } | null;
}

export function hitchContext(capture: Capture, hitch: Hitch): HitchContext {
  const document = capture.documents[hitch.documentIndex]!;
  const frames = document.frames.slice(Math.max(0, hitch.frameIndex - FRAMES_BEFORE), hitch.frameIndex + 1);
  const [fromMs, toMs] = [frames[0]!.startMs, hitch.startMs + hitch.durationMs];
  return {
    newPrograms: [...new Set(between(document.links, fromMs, toMs).map(({ program }) => program))],
    newPipelines: between(document.pipelines, fromMs, toMs),
    newObjects: sum(frames, (frame) => frameTotal(frame, 'objectsCreated')),
    bytesAdded: sum(frames, (frame) => frameTotal(frame, 'bytesAdded')),
    mark: lastBefore(document.marks, toMs) ?? null,
  };
}
