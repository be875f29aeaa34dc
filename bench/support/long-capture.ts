import type { Batch, CaptureEvent, CaptureRecord } from '../../src/capture/schema.ts';
import { FRAME_COLUMNS, WORK_COUNTERS, WORK_HEAD_COLUMNS } from '../../src/capture/tables.ts';
import { roundMs } from '../../src/content/recorder/frame-queue.ts';

const WORK_COLUMNS = [...WORK_HEAD_COLUMNS, ...WORK_COUNTERS];
/** The recorder sends each of these once. Programs and textures repeat, as if each pass loaded new ones. */
const SENT_ONCE = new Set<CaptureEvent['type']>(['context', 'canvas', 'stack', 'entryPoint', 'source']);

export interface TimedLine {
  line: string;
  /** Which playing of the recording it belongs to, from 0. */
  pass: number;
}

export interface RepeatedRecording {
  passMs: number;
  /** The batches of that many whole passes, end to end, as one document would have sent them. */
  linesOf(passCount: number): Generator<TimedLine>;
}

/** Adds to the named columns of a flat table. */
function shiftColumns(cells: number[], columns: readonly string[], shifts: Record<string, number>): number[] {
  return cells.map((cell, index) => roundMs(cell + (shifts[columns[index % columns.length]!] ?? 0)));
}

function shiftEvent(event: CaptureEvent, shiftMs: number, shiftFrames: number): CaptureEvent {
  if ('atMs' in event) return { ...event, atMs: roundMs(event.atMs + shiftMs) };
  return 'frameNumber' in event ? { ...event, frameNumber: event.frameNumber + shiftFrames } : event;
}

/** Takes the records of one document. */
export function repeatRecording(lines: readonly string[]): RepeatedRecording {
  const batches = lines
    .map((line) => JSON.parse(line) as CaptureRecord)
    .filter((record): record is Batch => record.type === 'batch');
  const lastFrame = batches.flatMap(({ frames }) => frames).slice(-FRAME_COLUMNS.length);
  const lastOf = (column: (typeof FRAME_COLUMNS)[number]): number =>
    lastFrame[FRAME_COLUMNS.indexOf(column)]!;
  const passMs = lastOf('startMs') + lastOf('intervalMs');

  function inPass(batch: Batch, pass: number): Batch {
    if (pass === 0) return batch;
    const [shiftMs, shiftFrames] = [pass * passMs, pass * lastOf('number')];
    return {
      ...batch,
      document: undefined,
      sequence: batch.sequence + pass * batches.length,
      frames: shiftColumns(batch.frames, FRAME_COLUMNS, { number: shiftFrames, startMs: shiftMs }),
      work: shiftColumns(batch.work, WORK_COLUMNS, { frameNumber: shiftFrames }),
      events: batch.events
        .filter(({ type }) => !SENT_ONCE.has(type))
        .map((event) => shiftEvent(event, shiftMs, shiftFrames)),
    };
  }

  return {
    passMs,
    *linesOf(passCount) {
      for (let pass = 0; pass < passCount; pass++) {
        for (const batch of batches) yield { line: JSON.stringify(inPass(batch, pass)), pass };
      }
    },
  };
}
