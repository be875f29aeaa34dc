/** The numeric tables of a batch. Rows are flattened into one array, in the column order given here. */

export const FRAME_COLUMNS = ['number', 'startMs', 'intervalMs', 'scriptMs', 'stallMs', 'flags'] as const;

export const FrameFlag = {
  /** The app had asked for the next frame by the time this one's script ended. */
  asked: 1,
  /** No frame followed for several refreshes: the app had stopped drawing. */
  rested: 2,
  /** The page was hidden, scrolled out of sight or stopped in the debugger for some of it. */
  suspended: 4,
  /** An inspection was at work in it, so its times are not the page's own. */
  inspected: 8,
} as const;

/** What one context did in one frame. Each of these adds up over frames. */
export const WORK_COUNTERS = [
  'draws',
  'subDraws',
  'primitives',
  'clears',
  'textureBinds',
  'programChanges',
  'stateChanges',
  'links',
  'uploads',
  'uploadBytes',
  'syncCalls',
  'objectsCreated',
  'bytesAdded',
  'compileMs',
  'uploadMs',
  'syncMs',
  'resizeMs',
] as const;

export type Counters = Record<(typeof WORK_COUNTERS)[number], number>;

/** A work row is these three, then the counters. */
export const WORK_HEAD_COLUMNS = ['frameNumber', 'contextId', 'gpuMs'] as const;
export const UNKNOWN_GPU_MS = -1;

/** A literal gives every instance one hidden class, which the recorder's hot path relies on. */
export function emptyCounters(): Counters {
  return {
    draws: 0,
    subDraws: 0,
    primitives: 0,
    clears: 0,
    textureBinds: 0,
    programChanges: 0,
    stateChanges: 0,
    links: 0,
    uploads: 0,
    uploadBytes: 0,
    syncCalls: 0,
    objectsCreated: 0,
    bytesAdded: 0,
    compileMs: 0,
    uploadMs: 0,
    syncMs: 0,
    resizeMs: 0,
  };
}

export function addCounters(sum: Counters, part: Counters): void {
  for (const counter of WORK_COUNTERS) sum[counter] += part[counter];
}

/**
 * A logged call is four integers. The first is `contextId * CALL_OP_COUNT + op`; the others are
 * - draw: pipeline id, vertex count, instance count
 * - multiDraw: pipeline id, vertex count, sub-draw count
 * - bindTexture: texture id (0 for null), unit, target
 * - useProgram: program id (0 for null), 0, 0
 */
export const CallOp = { draw: 0, multiDraw: 1, bindTexture: 2, useProgram: 3 } as const;
export const CALL_OP_COUNT = 4;
export const INTEGERS_PER_CALL = 4;

/** The first cell of an inspection's step. inspection-schema.ts has the others. */
export const StepKind = { draw: 0, clear: 1, read: 2, textureWrite: 3 } as const;
