/** How an HTML report holds its capture. */
import { CaptureError } from './schema.ts';

const ELEMENT_ID = 'hitchscope-capture';
/**
 * A browser's "Save as" or a formatter may change the quotes, order and spacing. The report's own script holds the
 * same tag as a string, so only one that gzip data follows counts.
 */
const START_TAG = new RegExp(
  `<script\\s[^<>]{0,200}?\\bid=["']?${ELEMENT_ID}\\b[^<>]{0,200}>\\s*(?=H4sI)`,
  'i',
);
/** A multiple of 3, so that the pieces join without padding, and few enough to be a call's arguments. */
const PIECE_BYTES = 3 * 2 ** 13;

/** Takes what `encodeCapture` wrote. */
export function captureElement(gzipBytes: Uint8Array): string {
  let base64 = '';
  for (let at = 0; at < gzipBytes.length; at += PIECE_BYTES)
    base64 += btoa(
      Reflect.apply(String.fromCharCode, undefined, gzipBytes.subarray(at, at + PIECE_BYTES)) as string,
    );
  return `<script id="${ELEMENT_ID}" type="application/gzip">${base64}</script>`;
}

/** Takes the element's text. Throws a `CaptureError`. */
export function captureFromBase64(base64: string): Blob {
  let binary: string;
  try {
    binary = atob(base64.replace(/\s+/g, ''));
  } catch {
    throw new CaptureError('the capture in this report is damaged (not base64)');
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}

/** Throws a `CaptureError`. */
export function captureInReport(html: string): Blob {
  const tag = START_TAG.exec(html);
  if (!tag)
    throw new CaptureError(
      'it is a web page with no capture in it: not a Hitchscope report, or one cut short',
    );
  const start = tag.index + tag[0].length;
  const end = html.indexOf('<', start);
  if (end < 0) throw new CaptureError('it is a report that is cut short');
  return captureFromBase64(html.slice(start, end));
}
