import type { ContextRecorder } from '../context.ts';
import { integer } from '../gl-enums.ts';
import type { CallTiming } from '../timed-calls.ts';
import { after, type MethodTable, timed } from '../wrappers.ts';

/** Engines write uniform blocks hundreds of times a frame. Below this, a clock would cost more than the copy. */
export const TIMED_UPLOAD_BYTES = 256 * 1024;

/** WebGL 2 can upload a part of a view, such as 64 bytes of a wasm heap. Offset and length count elements. */
export function viewBytes(data: unknown, offset: unknown, length: unknown): number {
  if (typeof data !== 'object' || !data) return 0;
  const view = data as Partial<Uint8Array>;
  if (offset === undefined && length === undefined) return view.byteLength ?? 0;
  const elementBytes = view.BYTES_PER_ELEMENT ?? 1;
  return (
    integer(length) * elementBytes || Math.max(0, (view.byteLength ?? 0) - integer(offset) * elementBytes)
  );
}

/** Given only a size, WebGL fills the buffer with zeros, which costs as much as an upload. */
export function bufferDataBytes(data: unknown, offset: unknown, length: unknown): number {
  return typeof data === 'number' ? Math.max(0, data) || 0 : viewBytes(data, offset, length);
}

export function resizeBuffer(context: ContextRecorder, buffer: unknown, bytes: number): void {
  const shadow = context.resources.buffer(buffer);
  if (!shadow) return;
  context.counters.bytesAdded += bytes - shadow.bytes;
  shadow.resize(bytes);
}

function recordUpload(context: ContextRecorder, timing: CallTiming, bytes: number): void {
  context.countUpload(bytes);
  context.counters.uploadMs += timing.durationMs;
  context.timedCalls.record('upload', timing, { bytes, source: 'data' });
}

export const timedBufferData = timed((context, [target, data, _usage, offset, length], timing) => {
  const bytes = bufferDataBytes(data, offset, length);
  resizeBuffer(context, context.boundBuffer(integer(target)), bytes);
  recordUpload(context, timing, bytes);
});

export const timedBufferSubData = timed((context, [_target, _at, data, offset, length], timing) =>
  recordUpload(context, timing, viewBytes(data, offset, length)),
);

export const bufferMethods: MethodTable = {
  deleteBuffer: after((context, buffer) => resizeBuffer(context, buffer, 0)),
  'createBuffer createFramebuffer createVertexArray createVertexArrayOES': after((context) => {
    context.counters.objectsCreated++;
  }),
};
