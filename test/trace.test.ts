import { openAsBlob } from 'node:fs';
import { expect, test } from 'vitest';
import { sum } from '../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { CAUSE_LABELS } from '../src/analysis/wording.ts';
import { Capture } from '../src/capture/capture.ts';
import { decodeCapture } from '../src/capture/file.ts';
import { buildReport } from '../src/report/report.ts';
import { MAX_TRACK_ENTRIES, traceText } from '../src/report/trace-events.ts';
import { captureAsTrace } from '../src/report/trace.ts';
import { newProgram, steady, syntheticBatch, syntheticCapture } from './support/synthetic.ts';
import { readTrace } from './support/trace-engine.ts';

const planted = await decodeCapture(await openAsBlob('test/fixtures/planted-swiftshader.hitchscope'));
const traceOf = (capture: Capture) => captureAsTrace(capture, DEFAULT_THRESHOLDS);
const eventsOf = (capture: Capture): any[] => JSON.parse(traceOf(capture)).traceEvents;

function lanesOf(tracks: Map<string, any[]>, name: string) {
  return [...tracks].filter(([lane]) => lane.replace(/, lane \d$/, '') === name).flatMap(([, all]) => all);
}

/** Slices on a thread must not cross, no time is negative, and a thread id names one thread. */
function expectPerfettoRules(events: any[]) {
  const freeAt = new Map<number, number>();
  const pidOf = new Map<number, number>();
  const broken = events
    .toSorted((a, b) => a.ts - b.ts)
    .filter(({ ph, pid, tid, ts, dur, args }) => {
      if (!Number.isInteger(ts) || ts < 0 || (pidOf.get(tid) ?? pid) !== pid) return true;
      pidOf.set(tid, pid);
      if (ph === 'C') return !Object.values(args).every(Number.isFinite);
      if (ph !== 'X') return !['I', 'M'].includes(ph);
      const overlaps = ts < (freeAt.get(tid) ?? 0);
      freeAt.set(tid, ts + dur);
      return overlaps || !(dur > 0);
    });
  expect(broken).toEqual([]);
}

test('DevTools’ engine finds each hitch, link, first draw and slow call on its track', async () => {
  const { processes } = await readTrace(traceOf(planted));
  const { hitches } = buildReport(planted, DEFAULT_THRESHOLDS);
  const document = planted.documents.find(({ contexts }) => contexts.length > 0)!;
  expect(processes.map(({ name }) => name)).toEqual([`Page: ${document.url}`]);
  const { tracks } = processes[0]!;

  expect(new Set(hitches.map(({ cause }) => cause)).size).toBeGreaterThan(3);
  for (const { cause, startMs, durationMs, sentence } of hitches) {
    const entries = lanesOf(tracks, `Hitches: ${CAUSE_LABELS[cause]}`);
    const entry = entries.find(({ args }) => args.sentence === sentence);
    expect(entry.ts / 1000).toBeCloseTo(startMs, 2);
    expect(entry.dur / 1000).toBeCloseTo(durationMs, 2);
  }
  const frames = lanesOf(tracks, 'Frames');
  expect(frames.filter(({ name }) => name === 'Hitch')).toHaveLength(hitches.length);
  expect(sum(frames, ({ args }) => args.draws)).toBe(sum(document.contexts, ({ totals }) => totals.draws));
  expect(lanesOf(tracks, 'First draws')).toHaveLength(document.pipelines.length);
  expect(lanesOf(tracks, 'Compiles').length + lanesOf(tracks, 'Slow calls').length).toBe(
    document.links.length + document.calls.length,
  );
  expectPerfettoRules(eventsOf(planted));
});

test('counters hold each change, and leave out GPU time that is unknown', () => {
  const capture = syntheticCapture([...steady(3, { gpuMs: -1 }), ...steady(3, { draws: 25, gpuMs: 4 })]);
  const samples = (name: string) =>
    eventsOf(capture)
      .filter((event) => event.ph === 'C' && event.name === name)
      .map(({ ts, args }) => [Math.round(ts / 1000), ...Object.values(args)].join(' ms: '));
  expect(samples('Draws')).toEqual(['0 ms: 10', '48 ms: 25', '80 ms: 25']);
  expect(samples('GPU time')).toEqual(['48 ms: 4', '80 ms: 4']);
});

test('a flood of builds keeps every entry on a few lanes', async () => {
  const events = (startMs: number) =>
    Array.from({ length: 200 }, (_, at) =>
      newProgram(10 + at * 3, `P${at}`, startMs + at / 100, { afterMs: 90 + (at % 7), gpuMs: null }),
    ).flat();
  const capture = syntheticCapture([...steady(5), { intervalMs: 100, events }, ...steady(5)]);
  const { tracks } = (await readTrace(traceOf(capture))).processes[0]!;
  const entries = lanesOf(tracks, 'First draws');
  expect(entries).toHaveLength(200);
  expect(entries.every(({ dur, args }) => (args.durationMs ?? dur / 1000) > 88)).toBe(true);
  expect(tracks.size).toBeLessThan(12);
  expectPerfettoRules(eventsOf(capture));
});

test('each document is a process, also one that began before the capture’s clock', async () => {
  const capture = syntheticCapture(steady(4));
  const batch = syntheticBatch(steady(6));
  const document = { ...batch.document!, realm: 'frame' as const, timeOriginMs: -500 };
  capture.add({ ...batch, documentId: 'earlier', document });
  const { processes } = await readTrace(traceOf(capture));
  expect(processes.map(({ name, tracks }) => [name, tracks.get('Frames')!.length])).toEqual([
    ['Page: https://example.test/', 4],
    ['Frame: https://example.test/', 6],
  ]);
  expectPerfettoRules(eventsOf(capture));
});

test('a mark that is named as one of Chrome’s own events stays a mark', async () => {
  const names = ['TracingStartedInBrowser', 'navigationStart', 'thread_name'];
  const events = (atMs: number) => names.map((name) => ({ type: 'mark' as const, atMs, name }));
  const { processes, isGeneric } = await readTrace(traceOf(syntheticCapture([{}, { events }])));
  expect(isGeneric).toBe(true);
  expect(processes[0]!.tracks.get('Marks')!.map(({ name }) => name)).toEqual(
    names.map((name) => `Mark: ${name}`),
  );
});

test('a track too long to open keeps its largest entries, and says so', () => {
  const length = 2 * MAX_TRACK_ENTRIES;
  const entries = Array.from({ length }, (_, at) => ({
    name: 'Frame',
    atMs: at + 1,
    durationMs: at === 7 ? 1 : 0.5,
  }));
  const tracks = [{ name: 'Frames', category: 'frame', entries }];
  const events: any[] = JSON.parse(traceText([{ name: 'Page', tracks, counters: [] }])).traceEvents;
  const slices = events.filter(({ ph }) => ph === 'X');
  expect(slices.length).toBe(MAX_TRACK_ENTRIES);
  expect(slices[3]).toMatchObject({ ts: 8000, dur: 1000 });
  expect(events.find(({ name }) => name === 'thread_name').args.name).toBe('Frames, the largest of every 2');
});

test('an empty capture gives an empty trace', () => {
  expect(eventsOf(new Capture())).toEqual([]);
});
