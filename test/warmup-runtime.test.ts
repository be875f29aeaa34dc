import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { scriptOf } from '../src/cli/warmup-files.ts';
import { buildWarmupList } from '../src/warmup/build-list.ts';
import { proofSentences } from '../src/warmup/proof-text.ts';
import { proveWarmup } from '../src/warmup/proof.ts';
import type { WarmupList, WarmupResult } from '../src/warmup/types.ts';
import { useRecorder } from './support/record.ts';
import { inject } from './support/warmup.ts';

const TALLY = readFileSync('test/pages/engines/tally.js', 'utf8');
const GREEN = [0, 255, 0, 255];
const INVALID_ENUM = 0x500;
const INVALID_VALUE = 0x501;

const { record, withoutRecorder } = useRecorder('test/pages', [
  '--enable-angle-features=enableParallelCompileAndLink',
]);

async function play(page: Page) {
  const seen: any = await page.evaluate('seen');
  const result = (await page.evaluate('window.warmupResult')) as WarmupResult;
  return { seen, result };
}

/** Records a case cold, and again with the list made from that. Both runs must see and count the same. */
async function compare(query: string, change = (list: WarmupList) => list, before = '') {
  const path = `warmup/?case=${query}`;
  const cold = await record(path, play);
  const list = change(buildWarmupList([cold.capture]));
  const warm = await record(path, play, inject(list, before));
  expect(warm.result.seen).toEqual(cold.result.seen);
  const counts = ({ report }: typeof cold) =>
    report.contexts.map(({ draws, links, textureBinds, programChanges, syncCalls, objectsCreated }) => ({
      draws,
      links,
      textureBinds,
      programChanges,
      syncCalls,
      objectsCreated,
    }));
  expect(counts(warm)).toEqual(counts(cold));
  const proof = warm.report.warmup!;
  return { ...warm.result, list, cold, proof, statuses: proof.pipelines.map(({ status }) => status) };
}

describe.each(['webgl2', 'webgl', 'webgl&antialias'])('%s', (api) => {
  test('leaves state and pending errors as they were', async () => {
    const { seen, result, statuses } = await compare(`state&api=${api}`);
    expect(seen).toMatchObject({ changed: [], errors: [INVALID_ENUM, INVALID_VALUE] });
    expect(result).toMatchObject({ outcome: 'warmed', failed: 0, fraction: 1 });
    expect(new Set(statuses)).toEqual(new Set(['ready']));
  });

  test('leaves a resting canvas showing its picture', async () => {
    const path = `warmup/?case=still&api=${api}`;
    const look = async (page: Page) => {
      await page.evaluate('seen');
      const picture = await (await page.$('canvas'))!.screenshot({ encoding: 'base64' });
      await page.evaluate('drawMore()');
      return picture;
    };
    const cold = await record(path, look);
    const warm = await record(path, look, inject(buildWarmupList([cold.capture])));
    expect(warm.result).toBe(cold.result);
    expect(warm.report.warmup!.pipelines.map(({ status }) => status)).toEqual(['too late', 'ready']);
  });
});

test('gives two programs of one source a warmed program each', async () => {
  const { seen, list, statuses } = await compare('twins');
  expect(seen).toMatchObject({ pixels: [[255, 0, 0, 255], GREEN], isCurrent: true });
  expect([list.programs.length, list.programs[0]!.copies, list.pipelines.length]).toEqual([1, 2, 1]);
  expect(statuses).toEqual(['ready', 'ready']);
});

test('skips the links that it adopts', async () => {
  const { list } = await compare('twins');
  const links = await withoutRecorder('warmup/?case=twins', async (page) => {
    await inject(list, TALLY)(page);
    await page.reload();
    await play(page);
    return page.evaluate('[linksWhenWarm, tally.links]');
  });
  expect(links).toEqual([2, 2]);
});

test('is recorded rightly when it runs before the recorder', async () => {
  const { list, cold } = await compare('twins');
  const { report } = await record('warmup/?case=twins', play, async (page) =>
    page.evaluateOnNewDocument(await scriptOf(list)),
  );
  expect(report.contexts[0]).toMatchObject({ draws: cold.report.contexts[0]!.draws, links: 2 });
  expect(report.warmup!.pipelines.map(({ status }) => status)).toEqual(['ready', 'ready']);
});

test('follows relinks of the current program to listed, unlisted and broken sources', async () => {
  const { statuses } = await compare('relink');
  expect(statuses.slice(0, 3)).toEqual(['ready', 'ready', 'missed']);
  expect(statuses.filter((status) => status === 'ready')).toHaveLength(3);
});

test.each([
  ['deletion', ['ready', 'ready']],
  ['linksFirst', ['ready']],
  ['blocks', ['ready']],
  ['feedback', ['ready']],
  ['loss', ['ready', 'ready']],
  ['loss&api=webgl', ['ready', 'ready']],
  ['badCalls', ['ready']],
  ['sharedShader', ['missed', 'never drawn']],
])('behaves as the browser does: %s', async (query, expected) => {
  expect((await compare(query)).statuses).toEqual(expected);
});

test('enables the extensions that the page did, and no others', async () => {
  const { seen, list, statuses } = await compare('extensions&api=webgl');
  expect(list.contexts[0]!.extensions).toEqual(['OES_standard_derivatives', 'OES_vertex_array_object']);
  expect(seen.hasAnisotropy).toBe(false);
  expect(statuses).toEqual(['ready']);
});

test('leaves per-attachment state alone, and says that it stopped', async () => {
  const { seen, result } = await compare('indexedBlending');
  expect(seen).toEqual([[false, false, true, false], GREEN]);
  expect(result).toMatchObject({ outcome: 'stopped', fraction: 0 });
});

/** Reads `expression` once the case has run under its own list, with `preamble` beneath the script. */
async function readWarmed(query: string, preamble: string, expression: string): Promise<any> {
  const path = `warmup/?case=${query}`;
  const list = buildWarmupList([(await record(path, play)).capture]);
  return withoutRecorder(path, async (page) => {
    await inject(list, preamble)(page);
    await page.reload();
    await play(page);
    return page.evaluate(expression);
  });
}

test('lets the loading screen go while a deleted program is current, and draws later', async () => {
  const [blocked, later, seen] = await readWarmed(
    'deletedCurrent',
    '',
    'Promise.all([resultWhileBlocked, warmupResult, seen])',
  );
  expect(blocked).toMatchObject({ outcome: 'blocked', done: 2, total: 3 });
  expect(later).toMatchObject({ outcome: 'warmed', done: 3, failed: 0 });
  expect(seen).toEqual([true, GREEN]);
});

test('drops a program that names an extension which the page enables later', async () => {
  const { seen, statuses } = await compare('lateExtension&api=webgl', (list) => ({
    ...list,
    contexts: list.contexts.map((context) => ({ ...context, extensions: [] })),
  }));
  expect(seen).toEqual([GREEN, GREEN]);
  expect(statuses).toEqual(['too late', 'ready']);
});

test('shades no pixel of a stand-in target', async () => {
  const countSamples = `{
    const { prototype } = WebGL2RenderingContext;
    const { drawArrays } = prototype;
    const draws = [];
    prototype.drawArrays = function (...args) {
      const query = this.createQuery();
      this.beginQuery(this.ANY_SAMPLES_PASSED, query);
      drawArrays.apply(this, args);
      this.endQuery(this.ANY_SAMPLES_PASSED);
      draws.push(async () => {
        while (!this.getQueryParameter(query, this.QUERY_RESULT_AVAILABLE)) await new Promise(requestAnimationFrame);
        return Number(this.getQueryParameter(query, this.QUERY_RESULT));
      });
    };
    window.shaded = () => Promise.all(draws.map((read) => read()));
  }`;
  // Three warming draws for each of two pipelines, and then the page's own.
  expect(await readWarmed('noAttributes', countSamples, 'shaded()')).toEqual([0, 0, 0, 0, 0, 0, 1, 1]);
});

test('hurries only on a page that draws without waiting, and skips what that page has drawn', async () => {
  // Only the script draws with the scissor on.
  const noteFirstDraws = `{
    const { prototype } = WebGL2RenderingContext;
    const { drawArrays } = prototype;
    window.firstDraws = new Map();
    prototype.drawArrays = function (...args) {
      const program = this.getParameter(this.CURRENT_PROGRAM);
      if (this.isEnabled(this.SCISSOR_TEST) && !firstDraws.has(program)) firstDraws.set(program, frameCount);
      drawArrays.apply(this, args);
    };
  }`;
  const read = (query: string) =>
    readWarmed(
      query,
      noteFirstDraws,
      '({ programs: firstDraws.size, frames: new Set(firstDraws.values()).size, hasFirst: firstDraws.has(firstProgram) })',
    );
  const hurried = await read('unawaited');
  expect(hurried).toMatchObject({ programs: 4, hasFirst: false });
  expect(hurried.frames).toBeLessThan(4);
  expect(await read('unawaited&listens')).toEqual({ programs: 5, frames: 5, hasFirst: true });
});

test('keeps its own errors out of getContext', async () => {
  const preamble = 'window.WeakRef = undefined';
  expect(await readWarmed('blocks', preamble, 'warmupResult.outcome')).toBe('idle');
});

test('reports progress as it goes, and names the programs in long frames', async () => {
  const preamble = `window.fractions = [];
    queueMicrotask(() => {
      hitchscopeWarmup.onProgress(({ fraction }) => fractions.push(fraction));
      hitchscopeWarmup.onProgress(() => (window.unsubscribedCalls = (window.unsubscribedCalls ?? 0) + 1))();
    });
    (function slowFrame() {
      for (const endMs = performance.now() + 25; performance.now() < endMs; );
      if (!window.warmupResult) requestAnimationFrame(slowFrame);
    })()`;
  const [fractions, unsubscribedCalls, result] = await readWarmed(
    'blocks',
    preamble,
    '[fractions, unsubscribedCalls, warmupResult]',
  );
  expect([...new Set(fractions)]).toEqual([0, 0.5, 1]);
  expect(unsubscribedCalls).toBe(1);
  expect(result.overran).toHaveLength(1);
  expect(result.worstFrameMs).toBeGreaterThan(20);
});

test("splits a capture at a merged list's held zones", async () => {
  const { capture } = await record('warmup/?case=zones', play);
  const { marks } = capture.documents[0]!;
  marks.add({ ...marks.at(-1)!, name: 'torch lit' });
  const list = buildWarmupList([capture], { zoneMarks: ['cave'] });
  expect(buildWarmupList([list, capture]).pipelines.map(({ zones }) => zones)).toEqual([[''], ['cave']]);
});

test('gives no figure for a run that did not follow the route', async () => {
  const path = 'warmup/?case=zones';
  const cold = (await record(path, play)).capture;
  const warm = (await record(path, play, inject(buildWarmupList([cold])))).capture;
  const verdict = (loadingEndsAtMs: number) => {
    const proof = proveWarmup(cold, warm, { ...DEFAULT_THRESHOLDS, loadingEndsAtMs });
    const fall = proof.fall.afterLoading ?? proof.fall.overall;
    return { fall, proof, text: proofSentences(proof)[0] };
  };
  const { pipelines, frames } = warm.documents[0]!;
  expect(verdict(0).proof.coverage).toEqual({ isStillLoading: false, expected: 2, undrawn: 0 });

  pipelines.pop();
  const partial = { ...verdict(0).proof, fall: { afterLoading: 1, overall: 1 } };
  expect(proofSentences(partial)[0]).toMatch(/fell by 100%, on part of the route only.* 1 of the 2 /);
  pipelines.pop();
  expect(verdict(0)).toMatchObject({ fall: null, text: expect.stringContaining('Follow the same route') });
  frames.length = 0;
  expect(verdict(0)).toMatchObject({ fall: null, text: expect.stringContaining('did not get past loading') });
});

test("says when what remains is the engine's own script", async () => {
  const { proof } = await compare('blocks');
  const frame = { startMs: 0, durationMs: 60, isAfterLoading: true, isWarming: false, programs: ['Water'] };
  const textWith = (scriptMs: number, compileMs: number) =>
    proofSentences({
      ...proof,
      after: { ...proof.after, scriptHitches: [], compileHitches: [{ ...frame, scriptMs, compileMs }] },
    }).join(' ');
  expect(textWith(40, 4)).toMatch(/engine's own script as it prepares Water: 40.* of script against 4/);
  expect(textWith(4, 40)).not.toContain('own script');
});

test('holds a zone back until the page asks for it', async () => {
  const path = 'warmup/?case=zones';
  const list = buildWarmupList([(await record(path, play)).capture], { zoneMarks: ['cave'] });
  expect(list.pipelines.map(({ zones }) => zones)).toEqual([[''], ['cave']]);
  const { result } = await record(
    path,
    async (page) => (await play(page), page.evaluate('[resultBeforeZone.done, warmupResult.done]')),
    inject(list),
  );
  expect(result).toEqual([2, 4]);
});

test('rejects the list only where both app versions are there and differ', async () => {
  const declare = (version: string) => `new MutationObserver((_, observer) => {
    if (!document.head) return;
    document.head.insertAdjacentHTML('afterbegin', '<meta name="hitchscope-app-version" content="${version}">');
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true })`;
  const stamped = (list: WarmupList) => buildWarmupList([list], { appVersion: '1.0' });
  expect((await compare('blocks', stamped, declare('1.0'))).statuses).toEqual(['ready']);
  expect((await compare('blocks', stamped)).statuses).toEqual(['ready']);
  const { result, proof } = await compare('blocks', stamped, declare('2.0'));
  expect(result).toMatchObject({ outcome: 'rejected', fraction: 1 });
  expect(proof.warming.rejection).toContain('2.0');
});

test("uses the entries of another GPU's list, and not its timings", async () => {
  const { proof, statuses } = await compare('blocks', (list) => ({
    ...list,
    stamp: { ...list.stamp, gpu: 'Another' },
  }));
  expect(proof.warming.timingsRejection).toContain('GPU');
  expect(statuses).toEqual(['ready']);
});

test.each([
  ['of an unknown version', 'rejected', (list: any) => ({ ...list, version: 99 })],
  ['with no sources', 'rejected', (list: any) => ({ ...list, sources: null })],
  [
    'with no state',
    'stopped',
    (list: any) => ({ ...list, pipelines: [{ ...list.pipelines[0], state: null }] }),
  ],
  ['with no contexts', 'idle', (list: any) => ({ ...list, contexts: [] })],
])('lets the page run under a list %s', async (_, outcome, damage) => {
  expect((await compare('blocks', damage)).result.outcome).toBe(outcome);
});
