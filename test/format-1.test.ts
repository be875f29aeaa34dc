/**
 * test/fixtures/format-1.hitchscope is a real recording of test/pages/sharing in format version 1. Users have such
 * files, so it must NEVER be recorded again or edited, and no number below may be changed to make a release pass.
 * A new version of the format gets a fixture of its own.
 */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sum } from '../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { openCaptureFile } from '../src/capture/file.ts';
import { parseJson, recordSchema } from '../src/capture/schema.ts';
import { buildReport } from '../src/report/report.ts';

const { capture, lines } = await openCaptureFile(
  new Blob([readFileSync('test/fixtures/format-1.hitchscope')]),
);

test('the schema still takes every field of every record', () => {
  for (const line of lines) expect(parseJson(recordSchema, line)).toMatchObject(JSON.parse(line));
});

test('the model holds all of it', () => {
  const { documents, contexts, programs, textures, stacks, cover } = capture;
  const links = programs.flatMap((program) => program.links);
  const [inspection] = contexts.flatMap(({ inspections }) => inspections);
  const { override, device } = documents[0]!;
  const count = <Item>(items: readonly Item[], passes: (item: Item) => unknown) =>
    items.filter(passes).length;
  expect({
    records: lines.length,
    realms: documents.map(({ realm }) => realm),
    frames: documents.map(({ frames }) => frames.length),
    missingBatches: sum(documents, ({ missingBatches }) => missingBatches),
    ...Object.fromEntries(
      (['pipelines', 'calls', 'resizes', 'marks', 'longScripts', 'warmupNotes', 'notes'] as const).map(
        (list) => [list, sum(documents, (document) => document[list].length)],
      ),
    ),
    loggedCalls: sum([...documents[0]!.callLogs.values()], (log) => log.read().length),
    contexts: contexts.map(({ api, elementId, totals, extensions, tallies, isLost }) =>
      [
        api,
        elementId,
        totals.draws,
        totals.clears,
        totals.textureBinds,
        extensions.length,
        tallies.length,
        isLost,
      ].join(),
    ),
    limits: Object.keys(contexts[0]!.capabilities!.limits).length,
    memorySamples: contexts[0]!.memory.length,
    programs: [programs.length, count(programs, ({ deletion }) => deletion)],
    links: [
      links.length,
      count(links, ({ readyAtMs }) => readyAtMs),
      count(links, ({ logs }) => logs.link.hasFailed),
    ],
    linkDraws: sum(links, ({ draws }) => draws),
    sourceChars: sum(
      links,
      ({ vertexSource, fragmentSource }) => vertexSource.length + fragmentSource.length,
    ),
    textures: [
      textures.length,
      count(textures, ({ picture }) => picture),
      sum(textures, ({ binds }) => binds),
    ],
    stacks: [stacks.length, count(stacks, ({ mappedFrames }) => mappedFrames?.[0]?.original)],
    inspected: [
      inspection!.frames.length,
      inspection!.frame.steps.length,
      count(inspection!.frame.draws, ({ bounds }) => bounds),
      inspection!.sampled.size,
    ],
    override: [override!.profile!.name, override!.refusals.length, override!.waits.length],
    device: [device.signals!.cores, ...device.reads.keys(), ...device.refusedApis],
    cover: [cover!.title.length, cover!.screenshotUrl!.length],
  }).toEqual({
    records: 28,
    realms: ['page', 'worker', 'frame'],
    frames: [174, 20, 1],
    missingBatches: 0,
    pipelines: 5,
    calls: 22,
    resizes: 1,
    marks: 1,
    longScripts: 11,
    warmupNotes: 56,
    notes: 1,
    loggedCalls: 635,
    contexts: [
      'webgl2,game,942,157,949,1,9,false',
      '2d,hud,157,0,0,0,0,false',
      'webgl,,0,0,0,0,0,false',
      'webgl,,0,0,0,1,0,true',
      'webgl,,0,20,0,0,0,false',
      'webgl,,0,1,0,0,0,false',
    ],
    limits: 18,
    memorySamples: 1,
    programs: [6, 1],
    links: [6, 2, 1],
    linkDraws: 942,
    sourceChars: 1805,
    textures: [7, 6, 949],
    stacks: [26, 1],
    inspected: [3, 7, 6, 6],
    override: ['low', 1, 163],
    device: [4, 'pixelRatio', 'webgl'],
    cover: [58, 8539],
  });
});

test('its report finds what the page planted', () => {
  const { findings, programs, warmup } = buildReport(capture, DEFAULT_THRESHOLDS);
  expect(findings.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['script-hitches', 'duplicate-textures']),
  );
  expect(programs).toContainEqual(expect.objectContaining({ name: 'Ship', differsBy: ['USE_FOG added'] }));
  expect(warmup!.pipelines.map(({ status }) => status)).toEqual(Array(5).fill('ready'));
});
