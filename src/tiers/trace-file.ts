import * as v from 'valibot';
import { mainContext } from '../analysis/main-context.ts';
import { decodeCapture, mayBeCapture } from '../capture/file.ts';
import { jsonExcess } from '../capture/json-limits.ts';
import type { Context } from '../capture/model.ts';
import { CaptureError } from '../capture/schema.ts';
import { decodeText } from '../capture/text-file.ts';
import { traceOf } from './capture-trace.ts';
import { Trace } from './trace.ts';

const MAX_FRAME_MS = 86_400_000;
const EXPECTED = 'a Hitchscope capture or a JSON array of frame times in milliseconds, such as [16.7, 33.4]';

export interface TraceSource {
  trace: Trace;
  /** Only for a capture. */
  context?: Context;
}

export function listTrace(timesMs: readonly number[]): Trace {
  const trace = new Trace('list');
  let startMs = 0;
  for (const intervalMs of timesMs) {
    trace.add({
      startMs,
      intervalMs,
      scriptMs: intervalMs,
      gpuMs: NaN,
      pixels: 0,
      appScale: 1,
      kind: 'paced',
    });
    startMs += intervalMs;
  }
  // The display is at least as quick as the quicker frames.
  const quickMs = Float64Array.from(timesMs).sort()[Math.floor(timesMs.length / 10)];
  if (quickMs) trace.refreshHz = Math.max(trace.refreshHz, Math.round(1000 / quickMs));
  return trace;
}

function parseTimes(text: string): number[] {
  if (text.trim() === '') throw new CaptureError('it is empty');
  const excess = jsonExcess(text);
  if (excess) throw new CaptureError(`it is ${excess}`);
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success)
    throw new CaptureError(`it must be ${EXPECTED} (${json.issues[0].message.slice(0, 160)})`);
  if (!Array.isArray(json.output)) throw new CaptureError(`it must be ${EXPECTED}`);
  const items: unknown[] = json.output;
  if (items.length === 0) throw new CaptureError('its array has no frame times');
  const index = items.findIndex((item) => !(typeof item === 'number' && item >= 0 && item <= MAX_FRAME_MS));
  if (index < 0) return items as number[];
  const item = items[index];
  const shown = (typeof item === 'number' ? String(item) : JSON.stringify(item)).slice(0, 40);
  throw new CaptureError(
    `item ${index + 1} is ${shown}, and a frame time is a number of milliseconds from 0 to a day`,
  );
}

/** Throws a `CaptureError` whose message completes "The file can't be read: …". */
export async function decodeTraceFile(file: Blob): Promise<TraceSource> {
  if (!(await mayBeCapture(file))) return { trace: listTrace(parseTimes(await decodeText(file))) };
  const context = mainContext(await decodeCapture(file));
  const trace = context && traceOf(context);
  if (!trace?.length) throw new CaptureError('it has no frames that draw, so there is nothing to simulate');
  return { trace, context };
}
