/** The one reader of text that users write or resave: profiles, frame times, budgets, lists and captures. */
import { FILE_LIMITS, pastSizeLimit } from './file-limits.ts';
import { nameBinaryFile } from './foreign-files.ts';
import { CaptureError } from './schema.ts';

/** Windows PowerShell's `>` writes UTF-16, as does Notepad's "Unicode". Without a BOM, the zeros give it away. */
export function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth))
    return 'utf-16be';
  return 'utf-8';
}

/** Throws a `CaptureError` if the bytes that a file begins with are plainly not text that we can read. */
export function checkIsText(head: Uint8Array): void {
  const name = nameBinaryFile(head);
  if (name) throw new CaptureError(`it is ${name}`);
}

/**
 * Without its BOM, and with LF line ends. Throws a `CaptureError` whose message completes "The file can't be
 * read: …".
 */
export async function decodeText(file: Blob): Promise<string> {
  if (file.size > FILE_LIMITS.textBytes) throw pastSizeLimit(FILE_LIMITS.textBytes, 'for a text file');
  const bytes = new Uint8Array(await file.arrayBuffer());
  checkIsText(bytes);
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new CaptureError(`it is not valid ${encoding.toUpperCase()} text; save it as UTF-8`);
  }
}
