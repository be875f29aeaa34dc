/** Switches between programs that differ only by a define. Making them one is advice, and no part of `achievable`. */
import type { Draw } from '../../capture/inspection.ts';
import type { Program } from '../../capture/model.ts';
import { differencesBetween, listDifferences } from '../shaders/differences.ts';
import { optionDistance } from '../shaders/program-code.ts';
import { rankGroups } from '../statistics.ts';
import { variantsOf } from '../variants.ts';
import { BIT, BOUNDARY_BITS } from './reasons.ts';

/** One feature often sets a few defines, as three.js's `USE_MAP` brings `MAP_UV`. */
const MAX_DEFINES = 3;
/** Comparing two programs' text takes a moment, so only the commonest pairs are compared. */
const MAX_PAIRS = 20;
/** Any scene with a textured and a plain material switches once, and one draw is not worth a change. */
const MIN_SWITCHES = 2;

export interface ProgramSwitch {
  programs: [Program, Program];
  /** Those that follow a draw of the other program. */
  draws: Draw[];
}

export interface VariantSwitch extends ProgramSwitch {
  /** Such as "USE_FOG added". */
  difference: string;
}

/** Commonest first. */
export function programSwitches(draws: readonly Draw[], bitsByDraw: Int32Array): ProgramSwitch[] {
  const before = ({ drawIndex }: Draw): Program | undefined => draws[drawIndex - 1]?.program;
  const switching = draws.filter(
    (draw) =>
      (bitsByDraw[draw.drawIndex]! & (BIT.program | BOUNDARY_BITS)) === BIT.program &&
      draw.program &&
      before(draw),
  );
  const pairOf = (draw: Draw): number => {
    const [a, b] = [draw.program!.number, before(draw)!.number];
    return (Math.max(a, b) * (Math.max(a, b) + 1)) / 2 + Math.min(a, b);
  };
  return rankGroups(switching, pairOf, () => 1).map(({ items }) => ({
    programs: [before(items[0]!)!, items[0]!.program!],
    draws: items,
  }));
}

/** Not kept with the rest of the analysis, since the panel reads programs a few at a time. */
export function variantSwitches(switches: readonly ProgramSwitch[]): VariantSwitch[] {
  const context = switches[0]?.programs[0].context;
  if (!context) return [];
  const index = variantsOf(context);
  const found: VariantSwitch[] = [];
  let compared = 0;
  for (const each of switches) {
    if (each.draws.length < MIN_SWITCHES) break;
    const [from, to] = each.programs.map((program) => index.of(program).at(-1));
    if (!from || !to || from.family !== to.family) continue;
    const defines = optionDistance(from.code, to.code);
    if (defines === 0 || defines > MAX_DEFINES) continue;
    const differences = differencesBetween(from.code, to.code);
    if (differences.length <= defines) found.push({ ...each, difference: listDifferences(differences) });
    if (++compared === MAX_PAIRS) break;
  }
  return found;
}
