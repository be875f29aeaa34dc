/** Compile hitches on one route: cold, with the engine's own remedy, and with the warm-up script, in the CLI and the panel. */
import assert from 'node:assert/strict';
import { median, sum } from '../../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { formatMs } from '../../src/analysis/wording.ts';
import type { Capture } from '../../src/capture/capture.ts';
import { startRecording } from '../../src/cli/recording.ts';
import { scriptOf } from '../../src/cli/warmup-files.ts';
import { buildWarmupList } from '../../src/warmup/build-list.ts';
import { afterLoading, proveWarmup, TARGET_FALL, type WarmupProof } from '../../src/warmup/proof.ts';
import buildEngineScenes from '../../test/support/build-engines.ts';
import { launchWithExtension } from '../../test/support/panel.ts';
import { withBrowser, withServer } from '../support/browser.ts';
import { type PanelTrial, tryInPanel } from '../support/panel-trial.ts';
import type { Row, Section } from '../support/section.ts';
import { percent } from '../support/table.ts';

/** Each scene's `fix`, and its name. Three engines have no precompile call, so a draw stands in. */
const REMEDIES: Record<string, [fix: string, name: string]> = {
  three: ['compile', 'compileAsync'],
  babylon: ['compile', 'forceCompilationAsync'],
  playcanvas: ['draw', 'one draw while loading'],
  pixi: ['draw', 'one draw while loading'],
  phaser: ['draw', 'one draw while loading'],
  raw: ['compile', 'linking while loading'],
};
export const WARMUP_SCENES = Object.keys(REMEDIES);

/** Few objects, so that a software renderer's usual frame is well under the threshold. */
const ROUTE = 'objects=30&late=70&looks=4&frames=150';
/** Each has its fault in frame 150, and knows nothing of the warm-up. */
const DEMO_SCENES = ['added-light', 'late-material', 'late-filter'];
const ROUNDS = 3;
const DONE_POLL_MS = 300;

function routeUrl(origin: string, scene: string): string {
  return `${origin}/dist/engines/${scene}/?${ROUTE}`;
}

/** A browser of its own, so that no cache has seen the programs. */
function recordRoute(url: string, script?: string): Promise<Capture> {
  return withBrowser({}, async (browser) => {
    const page = await browser.newPage();
    const recording = await startRecording(page, script);
    await page.goto(url);
    await page.waitForFunction('window.sceneDone', { polling: DONE_POLL_MS });
    await recording.finish();
    return recording.capture;
  });
}

function inPlay(proofs: readonly WarmupProof[]): number {
  return sum(proofs, ({ after }) => afterLoading(after.compileHitches).length);
}

function hitchesText(proofs: readonly WarmupProof[]): string {
  const whileLoading = sum(proofs, ({ after }) => after.compileHitches.length) - inPlay(proofs);
  const worstMs = median(proofs.map(({ after }) => after.worstFrameMs ?? NaN));
  return `${inPlay(proofs)} (+${whileLoading} loading), worst frame ${formatMs(worstMs)}`;
}

function fallRow(measure: string, counts: string, fall: number): Row {
  return {
    measure,
    value: `${counts}, fall ${percent(fall, 0)}`,
    target: { text: `a fall of ${percent(TARGET_FALL, 0)}`, isMet: fall >= TARGET_FALL },
  };
}

function warmedRows(measure: string, proofs: readonly WarmupProof[], cold: readonly WarmupProof[]): Row[] {
  const fall = 1 - inPlay(proofs) / inPlay(cold);
  const left = proofs.flatMap(({ after }) => afterLoading([...after.compileHitches, ...after.scriptHitches]));
  const medianOf = (read: (proof: WarmupProof) => number): string => formatMs(median(proofs.map(read)));
  const leftRow = {
    measure: `${measure}: left in ${left.length} long frames`,
    value: `script ${formatMs(sum(left, ({ scriptMs }) => scriptMs))}, compile ${formatMs(sum(left, ({ compileMs }) => compileMs))}`,
  };
  return [
    fallRow(measure, hitchesText(proofs), fall),
    {
      measure: `${measure}: warming`,
      value: `${medianOf(({ warming }) => warming.elapsedMs)}, worst frame ${medianOf(({ warming }) => warming.worstFrameMs ?? NaN)}`,
    },
    ...(left.length > 0 ? [leftRow] : []),
  ];
}

async function sceneRows(origin: string, scene: string, rounds: number): Promise<Row[]> {
  const [fix, remedy] = REMEDIES[scene]!;
  const url = routeUrl(origin, scene);
  const runs = { cold: [], own: [], dropIn: [], held: [] } as Record<
    'cold' | 'own' | 'dropIn' | 'held',
    WarmupProof[]
  >;
  const measure = (capture: Capture): WarmupProof => proveWarmup(undefined, capture, DEFAULT_THRESHOLDS);
  for (let round = 0; round < rounds; round++) {
    const cold = await recordRoute(url);
    const script = await scriptOf(buildWarmupList([cold]));
    runs.cold.push(measure(cold));
    runs.own.push(measure(await recordRoute(`${url}&fix=${fix}`)));
    runs.dropIn.push(measure(await recordRoute(url, script)));
    runs.held.push(measure(await recordRoute(`${url}&hold=1`, script)));
  }
  const unready = runs.held.flatMap(({ pipelines }) => pipelines).filter(({ status }) => status !== 'ready');
  assert.deepEqual(unready, [], `Not every pipeline of ${scene} was warmed.`);
  return [
    { measure: `${scene}, cold: compile hitches in ${rounds} runs`, value: hitchesText(runs.cold) },
    { measure: `${scene}, ${remedy}`, value: hitchesText(runs.own) },
    ...warmedRows(`${scene}, script alone`, runs.dropIn, runs.cold),
    ...warmedRows(`${scene}, with a loading screen`, runs.held, runs.cold),
  ];
}

/** The figures are those that the panel shows. */
export async function panelRows(scene: string, url: string, isDone: string, rounds: number): Promise<Row[]> {
  const trials: PanelTrial[] = [];
  for (let round = 0; round < rounds; round++) {
    const extension = await launchWithExtension();
    try {
      trials.push(await tryInPanel(await extension.inspect(), url, isDone));
    } finally {
      await extension.browser.close();
    }
  }
  const column = (label: string, side: 'before' | 'after'): number[] =>
    trials.map((figures) => Number.parseFloat(figures.get(label)![side].replaceAll(',', '')));
  const { hitchMs } = DEFAULT_THRESHOLDS;
  const total = (label: string, side: 'before' | 'after'): number =>
    sum(column(label, side), (count) => count);
  const medianMs = (label: string, side: 'before' | 'after'): string => formatMs(median(column(label, side)));
  const [hitches, worst] = [`Compile hitches over ${hitchMs} ms after loading`, 'Worst frame after loading'];
  const [cold, warmed] = [total(hitches, 'before'), total(hitches, 'after')];
  const measure = `${scene}, “Try with warm-up” in the panel`;
  return [
    fallRow(
      measure,
      `${cold} → ${warmed}, worst frame ${medianMs(worst, 'before')} → ${medianMs(worst, 'after')}`,
      1 - warmed / cold,
    ),
    {
      measure: `${measure}: warming`,
      value: `${medianMs('Time spent warming', 'after')}, worst frame ${medianMs('Worst frame while warming', 'after')}, ${total(`Frames over ${hitchMs} ms while warming`, 'after')} long frames in ${rounds} runs`,
    },
  ];
}

export const warmup: Section = async ({ quick, scenes }) => {
  await buildEngineScenes();
  return withServer({}, async (origin) => {
    const rows: Row[] = [];
    const rounds = quick ? 1 : ROUNDS;
    for (const scene of scenes.length > 0 ? scenes : WARMUP_SCENES)
      rows.push(...(await sceneRows(origin, scene, rounds)));
    for (const scene of scenes.length > 0 ? scenes : ['three'])
      rows.push(...(await panelRows(scene, routeUrl(origin, scene), 'window.sceneDone', rounds)));
    for (const scene of scenes.length > 0 ? [] : DEMO_SCENES) {
      const url = `${origin}/dist/demo/${scene}/index.html`;
      rows.push(...(await panelRows(`demo/${scene}`, url, 'window.sceneFrame > 170', rounds)));
    }
    return rows;
  });
};
