/** Makes the file from a recording's batches. */
import { captureOfLines } from '../capture/capture-of-lines.ts';
import { encodeCapture, HEADER_LINE } from '../capture/file.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { DEFAULT_CONTENTS, linesToShare } from '../capture/sharing.ts';
import { StackMapper } from '../capture/stack-mapper.ts';
import { fileStem } from '../devtools/save/file-name.ts';
import { canCompress } from './batch-store.ts';
import type { CaptureFile, RecordingOptions } from './types.ts';

/** The batches that say which documents and stacks there are. */
const TELLS_OF_STACKS = /"document":|"type":"(?:stack|entryPoint)"/;

const CAN_FETCH = 'fetch' in globalThis && globalThis.AbortSignal?.timeout !== undefined;

/** Only the app's own server is asked for anything. */
async function fetchOwn(url: string): Promise<string | undefined> {
  if (new URL(url).origin !== new URL(location.href).origin) return undefined;
  const response = await fetch(url, { mode: 'same-origin' });
  return response.ok ? response.text() : undefined;
}

/** For a runtime with no `TextEncoder`: JSON can write everything in ASCII. */
function asciiBytes(lines: readonly string[]): Uint8Array<ArrayBuffer> {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = `${[HEADER_LINE, ...lines].join('\n')}\n`.replace(/[\x7f-\uffff]/g, escape);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function captureFile(
  batchLines: readonly string[],
  { sourceMaps = true, contents = {} }: RecordingOptions,
): Promise<CaptureFile> {
  const capture = captureOfLines(batchLines.filter((line) => TELLS_OF_STACKS.test(line)));
  const mapper = new StackMapper({ loadScript: fetchOwn, loadMap: fetchOwn });
  const records: CaptureRecord[] = sourceMaps && CAN_FETCH ? await mapper.map(capture.stacks) : [];
  records.push({ type: 'cover', title: document.title ?? '' });
  const { hasShaderSources, hasPictures, hasUrlDetails } = DEFAULT_CONTENTS;
  const lines = linesToShare([...batchLines, ...records.map((record) => JSON.stringify(record))], {
    hasShaderSources: contents.hasShaderSources ?? hasShaderSources,
    hasPictures: contents.hasPictures ?? hasPictures,
    hasUrlDetails: contents.hasUrlDetails ?? hasUrlDetails,
  });
  const bytes = canCompress
    ? new Uint8Array(await new Response(encodeCapture(lines)).arrayBuffer())
    : asciiBytes(lines);
  return { name: `${fileStem(capture)}.hitchscope`, bytes };
}
