/**
 * A `.hitchscope` file is gzipped UTF-8 with one JSON value a line: a header, then the records of
 * schema.ts in the order they arrived. docs/capture-format.md describes it for other readers.
 */
import * as v from 'valibot';
import { Capture } from './capture.ts';
import { captureOfLines } from './capture-of-lines.ts';
import { checkCounts } from './file-limits.ts';
import { linesOf, textOf } from './file-text.ts';
import { HEAD_BYTES, nameTextFile } from './foreign-files.ts';
import { CaptureError, type CaptureRecord, parseJson, recordSchema } from './schema.ts';
import { DEFAULT_CONTENTS, lineSharer } from './sharing.ts';
import { encodingOf } from './text-file.ts';
import { renameWarmupKeys } from './warmup-keys.ts';

const FORMAT_NAME = 'hitchscope';
export const FORMAT_VERSION = 1;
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

/** Takes records as the JSON they travelled in. */
export function encodeCapture(recordLines: readonly string[]): ReadableStream<Uint8Array> {
  const lines = [JSON.stringify({ format: FORMAT_NAME, version: FORMAT_VERSION }), ...recordLines];
  const encoder = new TextEncoder();
  let next = 0;
  return new ReadableStream<BufferSource>({
    pull(controller) {
      let piece = '';
      // A forged batch may have line ends between its values, and JSON has them nowhere else.
      while (next < lines.length && piece.length < PIECE_CHARS)
        piece += `${lines[next++]!.replace(/[\r\n]/g, ' ')}\n`;
      controller.enqueue(encoder.encode(piece));
      if (next === lines.length) controller.close();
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
      'it has been reformatted, and a capture has one JSON value a line ("jq -c ." undoes that)',
    );
  if (!v.is(v.pipe(v.string(), v.parseJson(), headerSchema), line))
    throw new CaptureError('its header is damaged');
}

/** Words a `CaptureError` that a line gave. */
function lineError(line: string, lineNumber: number, { message }: CaptureError): CaptureError {
  const isCut = message.startsWith('Invalid JSON') && line.startsWith('{') && !line.trimEnd().endsWith('}');
  return new CaptureError(`line ${lineNumber} is ${isCut ? 'cut short' : `damaged (${message})`}`);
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
  const text = await textOf(file);
  const capture = new Capture();
  let lineNumber = 0;
  let isPastHeader = false;
  for await (const lines of linesOf(text)) {
    if (lineNumber === 0) checkHeader(text.head);
    for (const line of lines) {
      lineNumber++;
      if (line.trim() === '') continue;
      if (!isPastHeader) {
        isPastHeader = true;
        continue;
      }
      try {
        const record = parseJson(recordSchema, line);
        const changed = change(line);
        if (addRecord(capture, changed === line ? record : parseJson(recordSchema, changed)))
          keep(changed, line);
      } catch (error) {
        throw error instanceof CaptureError ? lineError(line, lineNumber, error) : error;
      }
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
