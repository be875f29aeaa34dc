/** How often a planted hitch gets the right cause and program, on seeds that nothing was tuned to. */
import { randomInt } from 'node:crypto';
import { sum } from '../../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { buildReport } from '../../src/report/report.ts';
import { type PlantedScore, scorePlanted } from '../../test/support/score-planted.ts';
import { withBrowser, withServer } from '../support/browser.ts';
import { rendererOf } from '../support/machine.ts';
import { recordPlanted } from '../support/planted.ts';
import type { Row, Section } from '../support/section.ts';
import { percent } from '../support/table.ts';

const BACK_ENDS = {
  swiftshader: ['--use-angle=swiftshader'],
  'gl-egl': ['--use-angle=gl-egl', '--ignore-gpu-blocklist'],
};
const FULL_SEED_COUNT = 2;
const QUICK_PLANT_COUNT = 18;
const SEED_LIMIT = 1_000_000;
const REQUIRED_SHARE = 0.95;

/** Null where Chromium has no WebGL on that back end, or falls back to SwiftShader. */
async function rendererOn(backEnd: string, args: string[]): Promise<string | null> {
  const renderer = await withBrowser({ args }, rendererOf);
  return renderer?.includes('SwiftShader') === (backEnd === 'swiftshader') ? renderer : null;
}

function rowsFor(backEnd: string, scores: readonly PlantedScore[]): Row[] {
  const total = (countOf: (score: PlantedScore) => number): number => sum(scores, countOf);
  const right = total((score) => score.right);
  const counted = total((score) => score.counted);
  const tooWeak = total((score) => sum(Object.values(score.tooWeak), Number));
  const pausesCalledHitches = total((score) => score.pausesCalledHitches.length);
  const pauses = total((score) => score.pauses);
  return [
    {
      measure: `${backEnd}: right cause and program`,
      value: `${right} of ${counted} (${percent(right / counted)})`,
      target: { text: `at least ${percent(REQUIRED_SHARE, 0)}`, isMet: right / counted >= REQUIRED_SHARE },
    },
    {
      measure: `${backEnd}: pauses called hitches`,
      value: `${pausesCalledHitches} of ${pauses}`,
      target: pauses > 0 ? { text: 'none', isMet: pausesCalledHitches === 0 } : undefined,
    },
    {
      measure: `${backEnd}: harmless events blamed`,
      value: `${total((score) => score.harmlessBlamed.length)} of ${total((score) => score.harmless)}`,
    },
    { measure: `${backEnd}: plants too weak to count`, value: String(tooWeak) },
  ];
}

export const causes: Section = ({ quick, seed: givenSeed }) =>
  withServer({}, async (origin) => {
    const seeds =
      givenSeed === undefined
        ? Array.from({ length: quick ? 1 : FULL_SEED_COUNT }, () => randomInt(1, SEED_LIMIT))
        : [givenSeed];
    const rows: Row[] = [{ measure: 'seeds', value: seeds.join(', ') }];
    for (const [backEnd, args] of Object.entries(BACK_ENDS)) {
      const renderer = await rendererOn(backEnd, args);
      console.log(`${backEnd}: ${renderer ?? 'unavailable'}`);
      if (renderer === null) {
        rows.push({ measure: backEnd, value: 'unavailable' });
        continue;
      }
      const scores: PlantedScore[] = [];
      for (const seed of seeds) {
        // A new browser has a cold program cache.
        const { planted, capture } = await withBrowser({ args }, (browser) =>
          recordPlanted(browser, origin, seed, quick ? QUICK_PLANT_COUNT : undefined),
        );
        const score = scorePlanted(planted, buildReport(capture, DEFAULT_THRESHOLDS).hitches);
        console.log(`  seed ${seed}: ${score.right} of ${score.counted} right`);
        for (const { summary } of [...score.wrong, ...score.pausesCalledHitches, ...score.harmlessBlamed]) {
          console.log(`    ${summary}`);
        }
        scores.push(score);
      }
      rows.push(...rowsFor(backEnd, scores));
    }
    return rows;
  });
