/** Gets at a capture's text, whatever it is wrapped in: gzip, more gzip, an HTML report, or nothing. */
import { FILE_LIMITS, pastLimit, pastSizeLimit } from './file-limits.ts';
import { HEAD_BYTES } from './foreign-files.ts';
import { captureInReport } from './report-element.ts';
import { CaptureError } from './schema.ts';
import { checkIsText, encodingOf } from './text-file.ts';

type Chunks = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

/** A capture, zipped again by a server and once more by hand. */
const MAX_GZIP_LAYERS = 3;
/** A browser inflates all of what it is given at once, and that can be a thousand times as much. */
const INFLATE_STEP_BYTES = 2 ** 14;

/** Past this much text, the rest is checked before more of it is parsed, which takes ten times as long. */
const LOOK_AHEAD_CHARS = 2 ** 26;

function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && (head[1] ?? 0x8b) === 0x8b;
}

/** Safari's streams can't be iterated. */
async function* chunksOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>, failure: string): Chunks {
  const reader = stream.getReader();
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(() => {
        throw new CaptureError(failure);
      });
      if (done) return;
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function* inflated(chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  let sourceError: unknown;
  async function feed(): Promise<void> {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += INFLATE_STEP_BYTES)
        await writer.write(chunk.subarray(at, at + INFLATE_STEP_BYTES));
    }
    await writer.close();
  }
  feed().catch((error: unknown) => {
    if (error instanceof CaptureError) sourceError = error;
    writer.abort().catch(() => {});
  });
  let bytes = 0;
  try {
    for await (const chunk of chunksOf(readable, 'it is cut short or damaged')) {
      if ((bytes += chunk.length) > FILE_LIMITS.inflatedBytes)
        throw pastSizeLimit(FILE_LIMITS.inflatedBytes, 'after inflating');
      yield chunk;
    }
  } catch (error) {
    throw sourceError ?? error;
  }
}

/** The first bytes, and then the whole again. */
async function peek(chunks: Chunks): Promise<[head: Uint8Array, whole: Chunks]> {
  const taken: Uint8Array<ArrayBuffer>[] = [];
  const head = new Uint8Array(HEAD_BYTES);
  let bytes = 0;
  while (bytes < HEAD_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head.set(value.subarray(0, HEAD_BYTES - bytes), bytes);
    bytes += value.length;
    taken.push(value);
  }
  async function* whole(): Chunks {
    try {
      yield* taken;
      yield* chunks;
    } finally {
      await chunks.return();
    }
  }
  return [head.subarray(0, bytes), whole()];
}

interface FileText {
  /** Enough of its start to tell what it is. */
  head: string;
  pieces: AsyncGenerator<string, void>;
}

async function unzippedText(file: Blob): Promise<FileText> {
  if (file.size > FILE_LIMITS.inflatedBytes) throw pastSizeLimit(FILE_LIMITS.inflatedBytes, 'for a file');
  let [head, chunks] = await peek(chunksOf(file.stream(), 'it changed or went away while it was being read'));
  for (let layers = 0; isGzip(head); layers++) {
    if (layers === MAX_GZIP_LAYERS) throw pastLimit(MAX_GZIP_LAYERS, 'layers of gzip');
    [head, chunks] = await peek(inflated(chunks));
  }
  checkIsText(head);
  const encoding = encodingOf(head);
  async function* pieces(): AsyncGenerator<string, void> {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
  return { head: new TextDecoder(encoding).decode(head), pieces: pieces() };
}

async function textOf(file: Blob): Promise<FileText> {
  const text = await unzippedText(file);
  if (!text.head.trimStart().startsWith('<')) return text;
  let html = '';
  for await (const piece of text.pieces) {
    if (html.length + piece.length > FILE_LIMITS.reportBytes)
      throw pastSizeLimit(FILE_LIMITS.reportBytes, 'for a report');
    html += piece;
  }
  return unzippedText(captureInReport(html));
}

/** The lines of each piece, without their ends. The last may have had none. */
async function* splitLines(pieces: FileText['pieces']): AsyncGenerator<string[], void> {
  let unfinished = '';
  let count = 0;
  let endedInCr = false;
  for await (const whole of pieces) {
    // A CRLF that two pieces share ends one line.
    const piece: string = endedInCr && whole.startsWith('\n') ? whole.slice(1) : whole;
    endedInCr = whole.endsWith('\r');
    const lines = piece.split(piece.includes('\r') ? /\r\n?|\n/ : '\n', FILE_LIMITS.lines + 2);
    lines[0] = unfinished + lines[0];
    if (lines[0].length > FILE_LIMITS.lineChars) throw pastSizeLimit(FILE_LIMITS.lineChars, 'a line');
    unfinished = lines.pop()!;
    if ((count += lines.length) > FILE_LIMITS.lines) throw pastLimit(FILE_LIMITS.lines, 'lines');
    yield lines;
  }
  yield [unfinished];
}

/** Some lines at a time, once `checkHead` has passed the file's start. Throws a `CaptureError`. */
export async function* linesOf(
  file: Blob,
  checkHead: (head: string) => void,
): AsyncGenerator<string[], void> {
  const { head, pieces } = await textOf(file);
  let chars = 0;
  for await (const lines of splitLines(pieces)) {
    if (chars === 0) checkHead(head);
    const charsBefore = chars;
    chars += lines.reduce((sum, line) => sum + line.length, 1);
    if (charsBefore < LOOK_AHEAD_CHARS && chars >= LOOK_AHEAD_CHARS)
      for await (const ahead of splitLines((await textOf(file)).pieces)) void ahead;
    yield lines;
  }
}
