/**
 * A `.hitchscope` file is gzipped UTF-8 with one JSON value a line: a header, then the records of
 * schema.ts in the order they arrived. docs/capture-format.md describes it for other readers.
 */
import * as v from 'valibot';
import { Capture } from './capture.ts';
import { captureOfLines } from './capture-of-lines.ts';
import { checkCounts, FileCounts } from './file-limits.ts';
import { linesOf } from './file-text.ts';
import { HEAD_BYTES, nameTextFile } from './foreign-files.ts';
import { CaptureError, type CaptureRecord, parseJson, recordSchema } from './schema.ts';
import { DEFAULT_CONTENTS, lineSharer } from './sharing.ts';
import { encodingOf } from './text-file.ts';
import { renameWarmupKeys } from './warmup-keys.ts';

const FORMAT_NAME = 'hitchscope';
export const FORMAT_VERSION = 1;
export const HEADER_LINE = JSON.stringify({ format: FORMAT_NAME, version: FORMAT_VERSION });
/** Text is compressed in pieces of about this length, so that no copy of the whole is made. */
const PIECE_CHARS = 2 ** 18;

const NAMES_FORMAT = /"format"\s*:\s*"hitchscope"/;

const headerSchema = v.object({
  format: v.literal(FORMAT_NAME),
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
});

export interface OpenedCapture {
  capture: Capture;
  /** Its records as JSON, from which it can be saved again. */
  lines: string[];
}

type LinePages = Iterable<readonly string[]> | AsyncIterable<readonly string[]>;

async function* textPieces(pages: LinePages): AsyncGenerator<string, void> {
  let piece = `${HEADER_LINE}\n`;
  for await (const lines of pages) {
    for (const line of lines) {
      // A forged batch may have line ends between its values, and JSON has them nowhere else.
      piece += `${line.replace(/[\r\n]/g, ' ')}\n`;
      if (piece.length < PIECE_CHARS) continue;
      yield piece;
      piece = '';
    }
  }
  yield piece;
}

/** Takes records as the JSON they travelled in, all at once or some at a time. */
export function encodeCapture(
  lines: readonly string[] | AsyncIterable<readonly string[]>,
): ReadableStream<Uint8Array> {
  const pieces = textPieces(Symbol.asyncIterator in lines ? lines : [[...lines]]);
  return new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(new TextEncoder().encode(value));
    },
  }).pipeThrough(new CompressionStream('gzip'));
}

/** Goes by the file's start, so that a foreign file is refused before the rest is read. */
function checkHeader(head: string): void {
  const text = head.trimStart();
  if (text === '') throw new CaptureError('it is empty');
  if (!NAMES_FORMAT.test(text.slice(0, 100))) {
    const name = nameTextFile(text);
    throw new CaptureError(`it is not a Hitchscope capture${name ? ` but ${name}` : ' (no header)'}`);
  }
  // A later header may be of any shape and length.
  const version = Number(/"version"\s*:\s*(\d+)/.exec(text)?.[1]);
  if (version > FORMAT_VERSION) {
    throw new CaptureError(
      `it has format version ${version}, and this Hitchscope reads up to ${FORMAT_VERSION}; update Hitchscope`,
    );
  }
  const [line = ''] = text.split(/[\r\n]/, 1);
  if (!NAMES_FORMAT.test(line))
    throw new CaptureError(
      'its first line is not its header; if it has been reformatted, "jq -c ." puts each value back on one line',
    );
  if (!v.is(v.pipe(v.string(), v.parseJson(), headerSchema), line))
    throw new CaptureError('its header is damaged');
}

/** Says which line a `CaptureError` came from. */
function atLine<Result>(line: string, lineNumber: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof CaptureError)) throw error;
    const { message } = error;
    const isCut = message.startsWith('Invalid JSON') && line.startsWith('{') && !line.trimEnd().endsWith('}');
    throw new CaptureError(`line ${lineNumber} is ${isCut ? 'cut short' : `damaged (${message})`}`);
  }
}

/** Returns false for a batch that is already in. */
function addRecord(capture: Capture, record: CaptureRecord): boolean {
  if (capture.add(record)) return true;
  if (!('documentId' in record) || capture.hasDocument(record.documentId)) return false;
  throw new CaptureError('the first batch of its document is missing');
}

/** `change` is given only valid lines, and `keep` those that the capture took. */
async function readRecords(
  file: Blob,
  keep: (line: string, unchanged: string) => void,
  change = (line: string): string => line,
): Promise<Capture> {
  const capture = new Capture();
  const counts = new FileCounts();
  let lineNumber = 0;
  let isPastHeader = false;
  for await (const lines of linesOf(file, checkHeader)) {
    for (const line of lines) {
      lineNumber++;
      if (line.trim() === '') continue;
      if (!isPastHeader) {
        isPastHeader = true;
        continue;
      }
      const record = atLine(line, lineNumber, () => parseJson(recordSchema, line));
      counts.add(record);
      atLine(line, lineNumber, () => {
        const changed = change(line);
        if (addRecord(capture, changed === line ? record : parseJson(recordSchema, changed)))
          keep(changed, line);
      });
      checkCounts(capture);
    }
  }
  return capture;
}

/**
 * Takes a capture or an HTML report. Throws a `CaptureError` whose message completes "The file can't be read: …".
 */
export async function openCaptureFile(file: Blob): Promise<OpenedCapture> {
  const lines: string[] = [];
  return { capture: await readRecords(file, (line) => lines.push(line)), lines };
}

export function decodeCapture(file: Blob): Promise<Capture> {
  return readRecords(file, () => {});
}

/** Gives what `linesToShare` would make of the file, and the capture of those lines. */
export async function openCaptureToShare(file: Blob, contents = DEFAULT_CONTENTS): Promise<OpenedCapture> {
  const originals: string[] = [];
  const shared: string[] = [];
  const keep = (line: string, original: string): void => {
    shared.push(line);
    originals.push(original);
  };
  const capture = await readRecords(file, keep, lineSharer(contents));
  const lines = renameWarmupKeys(originals, shared);
  return { capture: lines === shared ? capture : captureOfLines(lines), lines };
}

/** For a command that takes either a capture or some other text. True for gzip, a web page or a capture's header. */
export async function mayBeCapture(file: Blob): Promise<boolean> {
  const bytes = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const head = new TextDecoder(encodingOf(bytes)).decode(bytes).trimStart();
  return head.startsWith('\x1f') || head.startsWith('<') || NAMES_FORMAT.test(head.slice(0, 100));
}
