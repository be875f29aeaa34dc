import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../src/capture/capture.ts';
import { decodeCapture, encodeCapture } from '../src/capture/file.ts';
import { CaptureError } from '../src/capture/schema.ts';
import { steady, syntheticBatch } from './support/synthetic.ts';

const HEADER = '{"format":"hitchscope","version":1}';
const batch = syntheticBatch(steady(3));
const decodeText = (text: string) => decodeCapture(new Blob([gzipSync(text)]));
const encode = (...records: unknown[]) =>
  new Response(encodeCapture(records.map((record) => JSON.stringify(record)))).blob();

test('any text from a page survives the file', async () => {
  const property = fc.asyncProperty(fc.string({ unit: 'binary' }), async (name) => {
    const capture = await decodeCapture(
      await encode({ ...batch, events: [{ type: 'mark', atMs: 1, name }] }),
    );
    expect([...capture.documents[0]!.marks]).toEqual([{ atMs: 1, name }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a file that is cut short anywhere is refused', async () => {
  const file = await encode(batch);
  const property = fc.asyncProperty(fc.nat(file.size - 1), async (size) => {
    await expect(decodeCapture(file.slice(0, size))).rejects.toThrow(CaptureError);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a file saved again with a BOM, CRLF and blank lines reads the same', async () => {
  const capture = await decodeText(`\ufeff${HEADER}\r\n\r\n${JSON.stringify(batch)}`);
  expect(capture.contexts[0]!.totals.draws).toBe(30);
});

test.each([
  ['', 'it is empty'],
  ['{"log":[]}', 'not a Hitchscope capture'],
  [`${HEADER}\n{"type":`, 'line 2 is cut short'],
  [
    `${HEADER}\n${JSON.stringify({ ...batch, frames: [1, 2] })}`,
    'line 2 is damaged (frames: Expected rows of 6 numbers)',
  ],
])('a bad file names its fault: %#', async (text, message) => {
  await expect(decodeText(text)).rejects.toThrow(message);
});

test('a batch that is sent again counts once, and one that never came is a gap', () => {
  const capture = new Capture();
  const later = { ...batch, sequence: 3, document: undefined, events: [] };
  expect([batch, batch, later, later].map((each) => capture.add(each))).toEqual([true, false, true, false]);
  expect(capture.contexts[0]!.totals.draws).toBe(60);
  expect(capture.documents[0]!.missingBatches).toBe(2);
});
