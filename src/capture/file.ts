/**
 * A `.hitchscope` file is gzipped UTF-8 with one JSON value a line: a header, then the records of
 * schema.ts in the order they arrived. docs/capture-format.md describes it for other readers.
 */
import * as v from 'valibot';
import { Capture } from './capture.ts';
import { CaptureError, parseJson, recordSchema } from './schema.ts';

const FORMAT_NAME = 'hitchscope';
export const FORMAT_VERSION = 1;

/** About a day of frames. Refusing beyond it keeps a small file from inflating to fill the memory. */
const MAX_INFLATED_CHARS = 2 ** 30;
/** Well above the largest message that a browser will carry, so above any real batch. */
const MAX_LINE_CHARS = 2 ** 28;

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
  const header = JSON.stringify({ format: FORMAT_NAME, version: FORMAT_VERSION });
  const text = new Blob([header, ...recordLines].flatMap((line) => [line, '\n']));
  return text.stream().pipeThrough(new CompressionStream('gzip'));
}

async function* inflateLines(file: Blob): AsyncGenerator<string> {
  const reader = file
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let unfinished = '';
  let totalChars = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new CaptureError(
        totalChars === 0 ? 'it is not a Hitchscope capture (not gzip data)' : 'it is cut short or damaged',
      );
    });
    if (done) break;
    totalChars += value.length;
    if (totalChars > MAX_INFLATED_CHARS || unfinished.length > MAX_LINE_CHARS) {
      throw new CaptureError('it is past the limits of 1 GiB inflated and 256 MiB a line');
    }
    const lines = value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    yield* lines;
  }
  if (unfinished) yield unfinished;
}

function checkHeader(line: string): void {
  const header = v.safeParse(v.pipe(v.string(), v.parseJson(), headerSchema), line);
  if (!header.success) throw new CaptureError('it is not a Hitchscope capture (no header)');
  if (header.output.version > FORMAT_VERSION) {
    throw new CaptureError(
      `it has format version ${header.output.version}, and this Hitchscope reads up to ${FORMAT_VERSION}; update Hitchscope`,
    );
  }
}

/** Throws a `CaptureError` whose message completes "The file can't be read: …". */
export async function openCaptureFile(file: Blob): Promise<OpenedCapture> {
  const capture = new Capture();
  const lines: string[] = [];
  let lineNumber = 0;
  for await (const line of inflateLines(file)) {
    if (++lineNumber === 1) checkHeader(line);
    else if (line.trim()) {
      try {
        if (capture.add(parseJson(recordSchema, line))) lines.push(line);
      } catch (error) {
        if (!(error instanceof CaptureError)) throw error;
        throw new CaptureError(`line ${lineNumber} is damaged (${error.message})`);
      }
    }
  }
  if (lineNumber === 0) throw new CaptureError('it is empty');
  return { capture, lines };
}

export async function decodeCapture(file: Blob): Promise<Capture> {
  return (await openCaptureFile(file)).capture;
}
