/** What each tool adds to one WebGL call. Our work between frames is counted by `engines`. */
import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { median } from '../../src/analysis/statistics.ts';
import type { Counters } from '../../src/capture/tables.ts';
import { ISOLATION_HEADERS, openWindow, withServer } from '../support/browser.ts';
import { callsUrl, runFrames, timeInTurns } from '../support/call-timing.ts';
import { type Extension, withExtension } from '../support/extension.ts';
import { replacedFunctions } from '../support/native-functions.ts';
import { printFunctionProfile, type Profiled } from '../support/profile.ts';
import type { Row, Section } from '../support/section.ts';
import { percent, signed } from '../support/table.ts';

const WORKLOADS = ['plain', 'varied'];
const PEERS = ['webgl-memory', 'stats-gl', 'Spector.js'];
const CONTENDERS = ['bare', 'Hitchscope', ...PEERS];
/** Two processes can differ for good in how they compile the same code, so each set has new ones. */
const FULL_PLAN = { sets: 3, rounds: 6 };
const QUICK_PLAN = { sets: 1, rounds: 10 };
const PROFILED_FRAMES = 150;

/** Nanoseconds a call, by contender. */
type SetTimes = Record<string, number>;

function profiled(page: Page): Profiled {
  return { page, run: async () => (await runFrames(page, PROFILED_FRAMES)).length };
}

async function timeSet(
  extension: Extension,
  origin: string,
  workload: string,
  rounds: number,
  isProfiled: boolean,
): Promise<SetTimes> {
  const unarmedPages: Page[] = [];
  for (const peer of ['none', ...PEERS]) {
    const page = await openWindow(extension.browser);
    await page.goto(callsUrl(origin, workload, peer));
    unarmedPages.push(page);
  }
  const [bare, ...peerPages] = unarmedPages as [Page, ...Page[]];
  const armed = await extension.openArmed(callsUrl(origin, workload));

  const timesNs = await timeInTurns([bare, armed.page, ...peerPages], rounds);
  assert.deepEqual(await replacedFunctions(bare), [], 'The bare page has wrappers.');
  const made = await armed.page.evaluate('bench.then((page) => page.callsMade())');
  await armed.assertRecorded(made as Partial<Counters>);

  if (isProfiled) await printFunctionProfile(workload, profiled(armed.page), profiled(bare));
  for (const each of [armed, ...unarmedPages]) await each.close();
  return Object.fromEntries(CONTENDERS.map((name, index) => [name, timesNs[index]!]));
}

function rowsFor(workload: string, sets: readonly SetTimes[]): Row[] {
  const addedBySetNs = (name: string): number[] => sets.map((times) => times[name]! - times['bare']!);
  const shareRow = (peer: string, text: string, isWithin: (share: number) => boolean): Row => {
    const peerNs = median(addedBySetNs(peer));
    const share = median(addedBySetNs('Hitchscope')) / peerNs;
    return {
      measure: `${workload}: ours against ${peer}'s`,
      value: percent(share, 2),
      target: { text, isMet: peerNs > 0 && isWithin(share) },
    };
  };
  const addedRow = (name: string): Row => {
    const addedNs = addedBySetNs(name);
    const range = ` (${signed(Math.min(...addedNs), 0)} to ${signed(Math.max(...addedNs), 0)})`;
    return {
      measure: `${workload}: ${name}`,
      value: `${signed(median(addedNs), 1)} ns a call${sets.length > 1 ? range : ''}`,
    };
  };
  const bareNs = median(sets.map((times) => times['bare']!));
  return [
    { measure: `${workload}: bare WebGL`, value: `${bareNs.toFixed(1)} ns a call` },
    ...CONTENDERS.slice(1).map(addedRow),
    shareRow('webgl-memory', 'at most 50%', (share) => share <= 0.5),
    shareRow('Spector.js', 'under 1%', (share) => share < 0.01),
  ];
}

export const calls: Section = ({ quick, profile }) =>
  withServer(ISOLATION_HEADERS, (origin) =>
    withExtension(async (extension) => {
      const plan = quick ? QUICK_PLAN : FULL_PLAN;
      const rows: Row[] = [];
      for (const workload of WORKLOADS) {
        const sets: SetTimes[] = [];
        while (sets.length < plan.sets) {
          sets.push(await timeSet(extension, origin, workload, plan.rounds, profile && sets.length === 0));
        }
        rows.push(...rowsFor(workload, sets));
      }
      return rows;
    }),
  );
