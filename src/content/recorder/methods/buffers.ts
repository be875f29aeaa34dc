import type { ContextRecorder } from '../context.ts';
import { integer } from '../gl-enums.ts';
import { after, type MethodTable, sometimesTimed, type Wrap } from '../wrappers.ts';

/** Engines write uniform blocks hundreds of times a frame. Below this, a clock would cost more than the copy. */
const TIMED_UPLOAD_BYTES = 256 * 1024;

/** WebGL 2 can upload a part of a view, such as 64 bytes of a wasm heap. Offset and length count elements. */
export function viewBytes(data: unknown, offset: unknown, length: unknown): number {
  if (typeof data !== 'object' || !data) return 0;
  const { byteLength = 0, BYTES_PER_ELEMENT: elementBytes = 1 } = data as Partial<Uint8Array>;
  return integer(length) * elementBytes || Math.max(0, byteLength - integer(offset) * elementBytes);
}

function resize(context: ContextRecorder, buffer: unknown, bytes: number): void {
  const shadow = context.resources.buffer(buffer);
  if (!shadow) return;
  context.counters.bytesAdded += bytes - shadow.bytes;
  shadow.bytes = bytes;
}

type BytesOf = (b: unknown, c: unknown, d: unknown, e: unknown) => number;

/** `bytesOf` reads the arguments that follow the target. */
function bufferWrite(bytesOf: BytesOf, isAllocation: boolean): Wrap {
  return sometimesTimed(
    (_context, _target, b, c, d, e) => bytesOf(b, c, d, e) >= TIMED_UPLOAD_BYTES,
    (context, timing, target, b, c, d, e) => {
      const bytes = bytesOf(b, c, d, e);
      context.counters.uploads++;
      context.counters.uploadBytes += bytes;
      if (isAllocation) resize(context, context.boundBuffer(integer(target)), bytes);
      if (!timing) return;
      context.counters.uploadMs += timing.durationMs;
      context.timedCalls.record('upload', timing, { bytes, source: 'data' });
    },
  );
}

export const bufferMethods: MethodTable = {
  // Given only a size, WebGL fills the buffer with zeros, which costs as much as an upload.
  bufferData: bufferWrite(
    (data, _usage, offset, length) =>
      typeof data === 'number' ? Math.max(0, data) || 0 : viewBytes(data, offset, length),
    true,
  ),
  bufferSubData: bufferWrite((_targetOffset, data, offset, length) => viewBytes(data, offset, length), false),
  deleteBuffer: after((context, buffer) => resize(context, buffer, 0)),
  'createBuffer createTexture createFramebuffer createRenderbuffer createVertexArray createVertexArrayOES':
    after((context) => {
      context.counters.objectsCreated++;
    }),
};
