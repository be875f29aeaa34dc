import type { ContextRecorder } from '../context.ts';
import { noteFault } from '../faults.ts';
import { integer, isObject, stateValue, UNREADABLE } from '../gl-enums.ts';
import type { CallTiming } from '../timed-calls.ts';
import { after, type MethodTable, timed } from '../wrappers.ts';

/** Engines write uniform blocks hundreds of times a frame. Below this, a clock would cost more than the copy. */
export const TIMED_UPLOAD_BYTES = 256 * 1024;

const [STREAM_DRAW, DYNAMIC_COPY] = [0x88e0, 0x88ea];
/** In place of bytes. */
const REFUSED = -1;
const { isView } = ArrayBuffer;

function wholeBufferBytes(data: unknown): number {
  try {
    if (!isObject(data)) return data === null || data === undefined ? REFUSED : integer(data);
    const isBuffer = Object.prototype.toString.call(data).endsWith('ArrayBuffer]');
    return isBuffer ? (data as ArrayBuffer).byteLength : UNREADABLE;
  } catch (error) {
    noteFault(error);
    return REFUSED;
  }
}

/**
 * Negative where GL refuses them or they can't be read. WebGL 2 can upload a part of a view, such as 64 bytes of a wasm heap:
 * offset and length count elements. Given only a size, WebGL fills the buffer with zeros, which costs as much.
 */
export function uploadBytes(
  { isWebGl2 }: ContextRecorder,
  data: unknown,
  offset: unknown,
  length: unknown,
): number {
  if (!isView(data)) return typeof data === 'number' ? data - (data % 1) || 0 : wholeBufferBytes(data);
  if (!isWebGl2 || (offset === undefined && length === undefined)) return data.byteLength;
  if (isObject(offset) || isObject(length)) return UNREADABLE;
  const elementBytes = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  const restBytes = data.byteLength - integer(offset) * elementBytes;
  const bytes = integer(length) * elementBytes || restBytes;
  return bytes <= restBytes && restBytes <= data.byteLength ? bytes : REFUSED;
}

/** The usages come in threes, and WebGL 1 has the first of each. */
function isUsage({ isWebGl2 }: ContextRecorder, usage: number): boolean {
  return usage >= STREAM_DRAW && usage <= DYNAMIC_COPY && (usage & 3) < (isWebGl2 ? 3 : 1);
}

/** After `bufferData`. `bytes` is from `uploadBytes`. */
export function resizeBuffer(context: ContextRecorder, target: unknown, usage: unknown, bytes: number): void {
  const { buffers, counters } = context;
  const targetEnum = stateValue(target);
  const usageEnum = stateValue(usage);
  if (targetEnum === UNREADABLE || usageEnum === UNREADABLE || bytes === UNREADABLE)
    counters.bytesAdded += buffers.rereadSizes();
  else if (bytes >= 0 && isUsage(context, usageEnum))
    counters.bytesAdded += buffers.bound(targetEnum)?.resize(bytes) ?? 0;
}

function recordUpload(context: ContextRecorder, timing: CallTiming, bytes: number): void {
  context.countUpload(bytes);
  context.counters.uploadMs += timing.durationMs;
  context.timedCalls.record('upload', timing, { bytes, source: 'data' });
}

export const timedBufferData = timed((context, [target, data, usage, offset, length], timing) => {
  const bytes = uploadBytes(context, data, offset, length);
  resizeBuffer(context, target, usage, bytes);
  recordUpload(context, timing, bytes);
});

export const timedBufferSubData = timed((context, [_target, _at, data, offset, length], timing) =>
  recordUpload(context, timing, uploadBytes(context, data, offset, length)),
);

export const bufferMethods: MethodTable = {
  deleteBuffer: after(({ buffers, counters }, object) => {
    const shadow = buffers.known(object);
    counters.bytesAdded -= shadow?.bytes ?? 0;
    shadow?.release();
  }),
  'createBuffer createFramebuffer createVertexArray createVertexArrayOES': after((context) => {
    context.counters.objectsCreated++;
  }),
};
