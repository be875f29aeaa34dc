import { stir } from './list-table.ts';
import { numberOf } from './settings.ts';

/** Past this, hashing would be a noticeable part of the inspection, and the write counts as a change. */
const MAX_HASHED_BYTES = 8 * 2 ** 20;

/** A streaming buffer has a few. Past this many, looking for those that a write covers would cost too much. */
const MAX_RANGES_SEARCHED = 32;

interface Write {
  startByte: number;
  endByte: number;
  hash: number;
}

interface Contents {
  /** The latest to each range. */
  writes: Map<string, Write>;
  allWritesHash: number;
  version: number;
  /** A draw has used it since the last write. */
  wasDrawn: boolean;
}

function writtenBytes(data: unknown, offset: unknown, length: unknown): Uint8Array {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(typeof data === 'object' ? (data as ArrayBuffer) : []);
  const elementBytes = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  const start = numberOf(offset ?? 0) * elementBytes;
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return bytes.subarray(start, start + (numberOf(length ?? 0) * elementBytes || Infinity));
}

function hashBytes(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let hash = bytes.length;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) hash = stir(hash, view.getInt32(at, true));
  for (; at < bytes.length; at++) hash = stir(hash, bytes[at]!);
  return hash;
}

/**
 * Stands for each buffer's contents with a number. Engines such as Phaser write the same vertices anew in
 * every frame, so it goes by what was written and not by how often.
 */
export class BufferVersions {
  readonly #contents = new WeakMap<WebGLBuffer, Contents>();
  #unknownWrites = 0;

  /** Asked for each draw that uses the buffer. */
  of(buffer: WebGLBuffer | null): number {
    const contents = buffer && this.#contents.get(buffer);
    if (!contents) return 0;
    contents.wasDrawn = true;
    return contents.version;
  }

  /** `atByte` is undefined where the write replaces the whole buffer. */
  write(
    buffer: WebGLBuffer | null,
    atByte: number | undefined,
    data: unknown,
    offset: unknown,
    length: unknown,
  ): void {
    if (!buffer) return;
    if (atByte === undefined) this.#contents.delete(buffer);
    const bytes = writtenBytes(data, offset, length);
    if (bytes.length > MAX_HASHED_BYTES) this.writeUnknown(buffer);
    else
      this.#note(buffer, {
        startByte: atByte ?? 0,
        endByte: (atByte ?? 0) + bytes.length,
        hash: stir(hashBytes(bytes), atByte ?? 0),
      });
  }

  /** For what the GPU writes. */
  writeUnknown(buffer: WebGLBuffer | null): void {
    if (buffer) this.#note(buffer, { startByte: -1, endByte: -1, hash: stir(1, ++this.#unknownWrites) });
  }

  #note(buffer: WebGLBuffer, write: Write): void {
    const { startByte, endByte, hash } = write;
    const contents = this.#contents.get(buffer) ?? {
      writes: new Map<string, Write>(),
      allWritesHash: 0,
      version: 0,
      wasDrawn: false,
    };
    this.#contents.set(buffer, contents);
    const { writes } = contents;
    const range = `${startByte} ${endByte}`;
    for (const key of writes.size > MAX_RANGES_SEARCHED ? [range] : writes.keys()) {
      const earlier = writes.get(key);
      if (!earlier) continue;
      // A batcher fills its buffer from the start again after each draw, and never reads what a longer batch left.
      const isRefill = contents.wasDrawn && earlier.startByte === startByte;
      if (!isRefill && (earlier.startByte < startByte || earlier.endByte > endByte)) continue;
      contents.allWritesHash ^= earlier.hash;
      writes.delete(key);
    }
    contents.allWritesHash ^= hash;
    contents.wasDrawn = false;
    writes.set(range, write);
    // Ranges can overlap, and then the last write decides.
    contents.version = stir(stir(1, contents.allWritesHash), hash) >>> 2;
  }
}
