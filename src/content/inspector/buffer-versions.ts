import { stir } from './list-table.ts';
import { numberOf } from './settings.ts';

/** Past this, hashing would be a noticeable part of the inspection, and the write counts as a change. */
const MAX_HASHED_BYTES = 8 * 2 ** 20;

interface Contents {
  /** A hash of the latest write to each range. */
  writes: Map<string, number>;
  allWritesHash: number;
  version: number;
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

  of(buffer: WebGLBuffer | null): number {
    return (buffer && this.#contents.get(buffer)?.version) ?? 0;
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
    else this.#note(buffer, `${atByte ?? 0} ${bytes.length}`, stir(hashBytes(bytes), atByte ?? 0));
  }

  /** For what the GPU writes. */
  writeUnknown(buffer: WebGLBuffer | null): void {
    if (buffer) this.#note(buffer, '', stir(1, ++this.#unknownWrites));
  }

  #note(buffer: WebGLBuffer, range: string, hash: number): void {
    const contents = this.#contents.get(buffer) ?? {
      writes: new Map<string, number>(),
      allWritesHash: 0,
      version: 0,
    };
    this.#contents.set(buffer, contents);
    contents.allWritesHash ^= (contents.writes.get(range) ?? 0) ^ hash;
    contents.writes.set(range, hash);
    // Ranges can overlap, and then the last write decides.
    contents.version = stir(stir(1, contents.allWritesHash), hash) >>> 2;
  }
}
