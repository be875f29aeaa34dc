import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../src/capture/capture.ts';
import { decodeCapture, encodeCapture, openCaptureFile } from '../src/capture/file.ts';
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

test('records come back as they were written, however they are handed over', async () => {
  const title = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('é😀'.repeat(100_000)));
  const page = fc.array(
    title.map((text) => JSON.stringify({ type: 'cover', title: text })),
    { maxLength: 3 },
  );
  const property = fc.asyncProperty(fc.array(page, { maxLength: 3 }), async (pages) => {
    for (const lines of [pages.flat(), Readable.from(pages)])
      expect((await openCaptureFile(await new Response(encodeCapture(lines)).blob())).lines).toEqual(
        pages.flat(),
      );
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a record with line ends between its values stays one line', async () => {
  const file = await new Response(encodeCapture([JSON.stringify(batch, null, 1)])).blob();
  expect((await decodeCapture(file)).contexts[0]!.totals.draws).toBe(30);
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
