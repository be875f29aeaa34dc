/** Holds a recording's batches in the page, compressed as they come where the runtime can do that. */

/** About a millisecond of deflating on a desktop. A flood of shaders is spread over many tasks. */
const SLICE_BYTES = 2 ** 15;
/** Text that still waits will shrink by more than this. */
const WAITING_CHARS_PER_BYTE = 4;

export const canCompress = [
  'CompressionStream',
  'DecompressionStream',
  'TextEncoder',
  'Blob',
  'Response',
].every((name) => name in globalThis);

interface OpenSegment {
  writer: WritableStreamDefaultWriter<BufferSource>;
  /** Resolves once the writer is closed. */
  chunks: Promise<BlobPart[]>;
}

export class BatchStore {
  readonly #pause: () => Promise<void>;
  readonly #plainLines: string[] = [];
  /** Each is a whole gzip stream. A stream can't be read until it ends, so each save ends one. */
  readonly #segments: BlobPart[][] = [];
  #open: OpenSegment | undefined;
  #work = Promise.resolve();
  #storedBytes = 0;
  #waitingChars = 0;

  constructor(pause: () => Promise<void>) {
    this.#pause = pause;
  }

  get bytes(): number {
    return this.#storedBytes + this.#waitingChars / WAITING_CHARS_PER_BYTE;
  }

  add(line: string): void {
    if (!canCompress) {
      this.#plainLines.push(line);
      this.#storedBytes += line.length;
      return;
    }
    this.#waitingChars += line.length;
    this.#enqueue(async () => {
      const { writer } = (this.#open ??= this.#openSegment());
      const bytes = new TextEncoder().encode(`${line}\n`);
      for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
        if (at > 0) await this.#pause();
        await writer.write(bytes.subarray(at, at + SLICE_BYTES));
      }
      this.#waitingChars -= line.length;
    });
  }

  /** Rejects if any batch could not be stored. */
  async lines(): Promise<string[]> {
    if (!canCompress) return [...this.#plainLines];
    this.#enqueue(async () => {
      const open = this.#open;
      this.#open = undefined;
      await open?.writer.close();
      if (open) this.#segments.push(await open.chunks);
    });
    await this.#work;
    const texts = this.#segments.map((chunks) =>
      new Response(new Blob(chunks).stream().pipeThrough(new DecompressionStream('gzip'))).text(),
    );
    return (await Promise.all(texts)).flatMap((text) => text.split('\n').slice(0, -1));
  }

  #enqueue(step: () => Promise<void>): void {
    this.#work = this.#work.then(step);
    // A failure is for `lines` to report, and not the app's unhandled rejection.
    this.#work.catch(() => {});
  }

  #openSegment(): OpenSegment {
    const { readable, writable } = new CompressionStream('gzip');
    const chunks: BlobPart[] = [];
    const write = (chunk: Uint8Array<ArrayBuffer>): void => {
      chunks.push(chunk);
      this.#storedBytes += chunk.length;
    };
    return {
      writer: writable.getWriter(),
      chunks: readable.pipeTo(new WritableStream({ write })).then(() => chunks),
    };
  }
}
