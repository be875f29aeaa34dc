/** Whatever is done to a capture, it is refused with a reason or it is harmless. */
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { FILE_LIMITS } from '../src/capture/file-limits.ts';
import { HEADER_LINE, openCaptureFile, openCaptureToShare } from '../src/capture/file.ts';
import { captureElement } from '../src/capture/report-element.ts';
import { CaptureError } from '../src/capture/schema.ts';
import { reportAsJson } from '../src/report/json.ts';
import { buildReport } from '../src/report/report.ts';
import { reportAsText } from '../src/report/text.ts';
import { captureAsTrace } from '../src/report/trace.ts';
import { mutated, placesByField } from './support/mutations.ts';
import { newProgram, steady, syntheticBatch } from './support/synthetic.ts';

const zipped = readFileSync('test/fixtures/format-1.hitchscope');
const text = gunzipSync(zipped).toString();
const lines = text.trimEnd().split('\n').slice(1);
const open = (content: string | Uint8Array) => openCaptureFile(new Blob([content as string]));
const utf16 = (content: string) => Buffer.from(content, 'utf16le');

/** A real report's script also holds the tag, as a string. */
const report = `<!doctype html>\n<script>const tag = '${captureElement(new Uint8Array()).replace('</', '<\\/')}'</script>\n${captureElement(zipped)}\n`;

test.each([
  ['unzipped', text],
  ['with a BOM, CRLF and blank lines', gzipSync(`\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`)],
  ['with CR and no last line end', text.trimEnd().replaceAll('\n', '\r')],
  ['as UTF-16', utf16(`\ufeff${text}`)],
  ['as big-endian UTF-16 without a BOM', utf16(text).swap16()],
  ['zipped twice', gzipSync(zipped)],
  ['in a report', report],
  ['in a zipped report', gzipSync(report)],
  [
    'in a report that was saved again',
    `\ufeff<!-- saved from url=(0014)about:internet -->\r\n<SCRIPT type='application/gzip'\r\n id=hitchscope-capture>\r\n  ${zipped.toString('base64').replace(/.{76}/g, '$&\r\n')}\r\n</SCRIPT>`,
  ],
])('a capture reads the same %s', async (_form, content) => {
  expect((await open(content)).lines).toEqual(lines);
});

const withLine = (line: string) => `${HEADER_LINE}\n${line}\n`;
const batch = syntheticBatch(steady(3));
const link = newProgram(1, '', 0, { afterMs: 0, gpuMs: 0 }).find(({ type }) => type === 'link');
const pairsOfOneLongSource = [
  { type: 'source', id: 2, text: ';'.repeat(2 ** 20) },
  ...Array.from({ length: 1100 }, (_, fragmentSourceId) => ({ ...link, fragmentSourceId })),
];

test.each<[string, string | Uint8Array]>([
  ['it is empty', gzipSync('')],
  ['it is cut short or damaged', zipped.subarray(0, -1)],
  ['is cut short', text.slice(0, 500)],
  ['it is a report that is cut short', report.slice(0, -100)],
  ['in this report is damaged', report.replace('H4sI', 'H4sI*')],
  ['a web page with no capture', '<html><body>Please sign in'],
  ['not a Hitchscope capture (no header)', gzipSync('some notes')],
  ['some other JSON', '{"name":"app"}'],
  ['a JSON report', reportAsJson(buildReport((await open(zipped)).capture, DEFAULT_THRESHOLDS))],
  ['a Chrome trace', captureAsTrace((await open(zipped)).capture, DEFAULT_THRESHOLDS)],
  ['a Chrome trace', gzipSync('[{"pid":1,"ph":"X","name":"RunTask"}]')],
  ['a Spector.js capture', '{"canvas":{"width":1,"height":1,"browserAgent":"Chrome"},"context":{}}'],
  ['a warm-up list', readFileSync('demo/loading-bar/warmup.json')],
  ['a zip archive', 'PK\x03\x04\x14\0'],
  ['a picture', readFileSync('docs/images/overview.png')],
  ['git lfs pull', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n'],
  ['copied as text', zipped.toString()],
  ['format version 2', '{"format":"hitchscope","version":2,"more":['],
  ['its header is damaged', '{"format":"hitchscope","version":"one"}'],
  ['reformatted', JSON.stringify(JSON.parse(HEADER_LINE), null, 2)],
  ['without the header', lines.join('\n')],
  ['line 2 is damaged (the first batch of its document is missing)', withLine(lines[1]!)],
  ['line 2 is damaged (sequence: Expected a whole', withLine(JSON.stringify({ ...batch, sequence: 1e300 }))],
  ['3 layers of gzip', gzipSync(gzipSync(gzipSync(zipped)))],
  [
    '64 levels of nesting',
    withLine(`{"type":"cover","title":"[[","x":${'['.repeat(1e5)}${']'.repeat(1e5)}}`),
  ],
  ['2,000,000 arrays and objects', withLine(`[${'[],'.repeat(2e6)}0]`)],
  [
    '10,000 documents',
    withLine(
      Array.from({ length: 10_001 }, (_, id) =>
        JSON.stringify({ ...batch, documentId: `${id}`, frames: [], work: [], events: [] }),
      ).join('\n'),
    ),
  ],
  ['1,024 MiB of distinct programs', withLine(JSON.stringify({ ...batch, events: pairsOfOneLongSource }))],
  ['steps: Invalid length', text.replace('"steps":[', `"steps":[${'1,'.repeat(2e5)}`)],
  ['2,000,000 lines', withLine('\n'.repeat(FILE_LIMITS.lines))],
])('a bad file is named: %s', async (message, content) => {
  const opening = open(content);
  await expect(opening).rejects.toThrow(CaptureError);
  await expect(opening).rejects.toThrow(message);
});

test('a small file that inflates without end is refused', async () => {
  const mebibyte = gzipSync('x'.repeat(2 ** 20));
  const bomb = Buffer.concat([gzipSync(`${HEADER_LINE}\n`), ...Array.from({ length: 4096 }, () => mebibyte)]);
  await expect(open(bomb)).rejects.toThrow('64 MiB a line');
});

test('a damaged byte is noticed, unless it changes nothing', async () => {
  const property = fc.asyncProperty(
    fc.nat(zipped.length - 1),
    fc.integer({ min: 1, max: 255 }),
    async (at, bits) => {
      const damaged = Uint8Array.from(zipped, (byte, index) => (index === at ? byte ^ bits : byte));
      const result: unknown = await open(damaged).catch((error: unknown) => error);
      if (!(result instanceof CaptureError)) expect(result).toMatchObject({ lines });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('odd values are refused, or give a report', async () => {
  const fields = [...placesByField(lines)];
  const mutation = fc.tuple(
    fc.noBias(fc.constantFrom(...fields.map(([field]) => field))),
    fc.nat(1000),
    fc.boolean(),
  );
  const contents = { hasShaderSources: false, hasPictures: false, hasUrlDetails: false };
  let reports = 0;
  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 4 }), async (mutations) => {
    const spoiled = mutations.reduce((result, [field, pick, isEverywhere]) => {
      const places = new Map(fields).get(field)!;
      return mutated(result, isEverywhere ? places.slice(0, 30) : [places[pick % places.length]!], pick);
    }, lines);
    try {
      const { capture } = await openCaptureToShare(new Blob([withLine(spoiled.join('\n'))]), contents);
      reportAsText(buildReport(capture, DEFAULT_THRESHOLDS));
      captureAsTrace(capture, DEFAULT_THRESHOLDS);
      reports++;
    } catch (error) {
      if (!(error instanceof CaptureError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
  expect(reports).toBeGreaterThan(30);
});
