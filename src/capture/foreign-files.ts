/** Names the files that get opened by mistake, from how they begin. Each name completes "it is …". */
/* oxlint-disable no-control-regex -- signatures are bytes */

const SIGNATURES: readonly [RegExp, string][] = [
  [/^PK[\x03\x05]/, 'a zip archive; unzip it first'],
  [/^[^]{257}ustar/, 'a tar archive; unpack it first'],
  [/^\x1f\x8b/, 'gzip data; unzip it first'],
  [
    /^(?:\x28\xb5\x2f\xfd|\xfd7zXZ|7z\xbc\xaf|BZh\d1AY|Rar!)/,
    'compressed with something other than gzip; unpack it first',
  ],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF[^]{4}WEBP)/, 'a picture'],
  [/^%PDF-/, 'a PDF; a printed report doesn’t hold its capture'],
  [/^bplist/, 'a web archive or property list; a report must be saved as HTML'],
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, 'UTF-32 text; save it as UTF-8'],
  // Gzip's second byte is no text, so a tool that took the file for text has replaced it.
  [
    /^(?:\xef\xbb\xbf)?\x1f(?:\xef\xbf\xbd|[\xc2\xe2?])|^\xff\xfe\x1f\0/,
    'gzip data that was copied as text, which destroys it; copy the original again as binary',
  ],
  [/^version https:\/\/git-lfs\./, 'a Git LFS pointer, which stands for the real file; run "git lfs pull"'],
];

const TEXT_SIGNS: readonly [RegExp, string][] = [
  [/^\s*\{\s*"format"\s*:\s*"hitchscope-warmup/, 'a warm-up list'],
  [/"traceEvents"\s*:|^\s*\[\s*\{[^]*"ph"\s*:|^\s*\{\s*"metadata"\s*:/, 'a Chrome trace'],
  [/"canvas"\s*:\s*\{[^]*"browserAgent"\s*:/, 'a Spector.js capture, which Spector.js opens'],
  [/"thresholds"\s*:\s*\{|"hitches"\s*:\s*\[/, 'a JSON report; open the capture that it was made from'],
  [/^\s*\{\s*"log"\s*:\s*\{/, 'a HAR file of network requests'],
  [/^\s*\{\s*"nodes"\s*:\s*\[/, 'a CPU profile'],
  [/^\s*\{\s*"type"\s*:\s*"(?:batch|cover|mappedStacks)"/, 'records without the header on the first line'],
  [/^From: <Saved by|^MIME-Version:/m, 'a web page saved as MHTML, which leaves out a report’s capture'],
  [/^\s*[[{]/, 'some other JSON'],
];

/** Enough for every sign. */
export const HEAD_BYTES = 4096;

export function nameBinaryFile(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  return SIGNATURES.find(([signature]) => signature.test(head))?.[1];
}

export function nameTextFile(head: string): string | undefined {
  return TEXT_SIGNS.find(([sign]) => sign.test(head))?.[1];
}
