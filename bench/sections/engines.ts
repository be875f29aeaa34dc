/**
 * Main-thread CPU time that the extension adds to a frame, sending included. An armed page takes turns with
 * two unarmed ones; the difference between those two shows what noise alone gives.
 */
import { readFile } from 'node:fs/promises';
import type { Browser } from 'puppeteer-core';
import type { Counters } from '../../src/capture/tables.ts';
import buildEngineScenes from '../../test/support/build-engines.ts';
import { assertSeparateProcesses, openWindow, projectPath, withServer } from '../support/browser.ts';
import { type Extension, withExtension } from '../support/extension.ts';
import { printFunctionProfile, printTaskProfile, type Profiled } from '../support/profile.ts';
import { type GatedScene, gateScene, type Turn } from '../support/scene-turns.ts';
import { atMost, type Row, type Section } from '../support/section.ts';
import { type Estimate, estimate, mean, rotated } from '../support/statistics.ts';
import { formatEstimate, percent } from '../support/table.ts';

export const ENGINE_SCENES = ['three', 'babylon', 'playcanvas', 'pixi', 'phaser'];

const ALLOWED_MS = 0.1;
const ALLOWED_SHARE = 0.03;

interface Plan {
  sets: number;
  rounds: number;
  warmUpMs: number;
}
const FULL_PLAN: Plan = { sets: 4, rounds: 3, warmUpMs: 1000 };
const QUICK_PLAN: Plan = { sets: 1, rounds: 3, warmUpMs: 500 };

const TIMED_MS = 400;
/** Lets the previous page come to rest. */
const MIN_LEAD_IN_MS = 100;
/** The time between batches. Lead-ins are spread over it, so that turns hold their fair share of sends. */
const LEAD_IN_SPREAD_MS = 200;
const PROFILED_MS = 3000;

interface Round {
  armed: Turn;
  unarmed: Turn;
  control: Turn;
}

type CallsAfter = (frames: number) => Partial<Counters>;

/** The tally's wrappers would be timed too, so it has a page of its own. Every frame draws alike. */
async function tallyScene(browser: Browser, url: string): Promise<CallsAfter> {
  const page = await openWindow(browser);
  await page.evaluateOnNewDocument(await readFile(projectPath('test/pages/engines/tally.js'), 'utf8'));
  await page.goto(url);
  const scene = await gateScene(page);
  const tallyAfterTurn = async () => {
    await scene.runTurn(0, 0);
    return scene.readStopped<Record<'frames' | 'draws' | 'links', number>>(
      '{ ...tally, frames: sceneFrame }',
    );
  };
  const early = await tallyAfterTurn();
  const late = await tallyAfterTurn();
  await page.close();
  const drawsPerFrame = (late.draws - early.draws) / (late.frames - early.frames);
  return (frames) => ({ draws: late.draws + drawsPerFrame * (frames - late.frames), links: late.links });
}

async function openUnarmed(browser: Browser, url: string): Promise<GatedScene> {
  const page = await openWindow(browser);
  await page.goto(url);
  return gateScene(page);
}

function profiled(scene: GatedScene): Profiled {
  return { page: scene.page, run: async () => (await scene.runTurn(0, PROFILED_MS)).frames };
}

/** Resolves to the rounds of each set of fresh pages. */
async function timeScene(
  extension: Extension,
  url: string,
  plan: Plan,
  profileTitle?: string,
): Promise<Round[][]> {
  const callsAfter = await tallyScene(extension.browser, url);
  const sets: Round[][] = [];
  for (let set = 0; set < plan.sets; set++) {
    const unarmed = await openUnarmed(extension.browser, url);
    const armedWindow = await extension.openArmed(url);
    const armed = await gateScene(armedWindow.page);
    const control = await openUnarmed(extension.browser, url);
    const scenes = [unarmed, armed, control];
    await assertSeparateProcesses(scenes.map(({ page }) => page));
    for (const scene of rotated(scenes, set)) await scene.runTurn(0, plan.warmUpMs);

    const rounds: Round[] = [];
    for (let round = 0; round < plan.rounds; round++) {
      const phase = (round + (set + 0.5) / plan.sets) / plan.rounds;
      const turns = new Map<GatedScene, Turn>();
      for (const scene of rotated(scenes, set + round)) {
        turns.set(scene, await scene.runTurn(MIN_LEAD_IN_MS + phase * LEAD_IN_SPREAD_MS, TIMED_MS));
      }
      rounds.push({ armed: turns.get(armed)!, unarmed: turns.get(unarmed)!, control: turns.get(control)! });
    }
    sets.push(rounds);
    await armedWindow.assertRecorded(callsAfter(await armed.readStopped<number>('sceneFrame')));

    if (profileTitle && set === plan.sets - 1) {
      await printFunctionProfile(profileTitle, profiled(armed), profiled(unarmed));
      await printTaskProfile(profileTitle, profiled(armed), profiled(unarmed));
    }
    for (const each of [armedWindow, unarmed.page, control.page]) await each.close();
  }
  return sets;
}

function frameMs({ threadMs, frames }: Turn): number {
  return threadMs / frames;
}

function baseMs({ unarmed, control }: Round): number {
  return (frameMs(unarmed) + frameMs(control)) / 2;
}

/** Rounds of one set share their processes' luck, so sets are the samples wherever there are several. */
function estimateOver(sets: readonly Round[][], differenceMs: (round: Round) => number): Estimate {
  const bySet = sets.map((rounds) => rounds.map(differenceMs));
  return estimate(sets.length > 1 ? bySet.map(mean) : bySet[0]!);
}

function rowsFor(scene: string, sets: readonly Round[][]): Row[] {
  const rounds = sets.flat();
  const unarmedMs = mean(rounds.map(baseMs));
  const framesPerSecond = mean(rounds.map(({ armed }) => (1000 * armed.frames) / armed.elapsedMs));
  const added = estimateOver(sets, (round) => frameMs(round.armed) - baseMs(round));
  const noise = estimateOver(sets, ({ unarmed, control }) => frameMs(control) - frameMs(unarmed));
  const allowedMs = Math.max(ALLOWED_MS, ALLOWED_SHARE * unarmedMs);
  return [
    {
      measure: `${scene}: added to ${unarmedMs.toFixed(2)} ms a frame at ${Math.round(framesPerSecond)} fps`,
      value: `${formatEstimate(added, 3)} ms (${percent(added.mean / unarmedMs)})`,
      target: atMost(`at most ${percent(ALLOWED_SHARE, 0)} or ${ALLOWED_MS} ms`, added, allowedMs),
    },
    { measure: `${scene}: unarmed against unarmed`, value: `${formatEstimate(noise, 3)} ms` },
  ];
}

export const engines: Section = async ({ quick, profile, scenes }) => {
  await buildEngineScenes();
  return withServer({}, (origin) =>
    withExtension(async (extension) => {
      const rows: Row[] = [];
      for (const scene of scenes.length > 0 ? scenes : ENGINE_SCENES) {
        const url = `${origin}/dist/engines/${scene}/`;
        const plan = quick ? QUICK_PLAN : FULL_PLAN;
        rows.push(...rowsFor(scene, await timeScene(extension, url, plan, profile ? scene : undefined)));
      }
      return rows;
    }),
  );
};
