import { callSite } from '../../analysis/call-site.ts';
import { isLate } from '../../analysis/loading.ts';
import { programName } from '../../analysis/program-names.ts';
import { listDifferences } from '../../analysis/shaders/differences.ts';
import { analyseFamily, formatPossible, type VariantSpace } from '../../analysis/shaders/variant-space.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { finish } from '../../analysis/steps.ts';
import { differsBy, variantsOf } from '../../analysis/variants.ts';
import { counted } from '../../analysis/wording.ts';
import type { Program } from '../../capture/model.ts';
import { pipelineOutcomes, warmingSummary } from '../../warmup/outcomes.ts';
import { hasWarmup } from '../../warmup/proof.ts';
import { atSeconds, firstFew, inPlay, type Measure } from './measure.ts';

function tallies(names: readonly string[], unit: string): string[] {
  const groups = rankGroups(
    names,
    (name) => name,
    () => 1,
  );
  return firstFew(groups, ({ key, total }) => `${key}: ${counted(total, unit)}`);
}

function familyName(program: Program): string {
  return variantsOf(program.context).of(program)[0]?.family.name ?? programName(program);
}

export const programs: Measure = {
  read: (run) => ({
    value: run.programs.length,
    blame: () => tallies(run.programs.map(familyName), 'program'),
  }),
};

function lateLine(program: Program): string {
  const [pipeline] = program.pipelines;
  const { atMs, stack } = pipeline ?? program.links[0]!;
  const differences = listDifferences(differsBy(program).map((text) => ({ text })));
  const site = callSite(stack);
  return `${programName(program)}${differences && ` (${differences})`}, ${pipeline ? 'first drawn' : 'linked'} ${atSeconds(atMs)}${site ? ` from ${site.label}` : ''}`;
}

export const latePrograms: Measure = {
  read: inPlay((run) => {
    const late = run.programs.filter((program) => isLate(program, run.thresholds));
    return { value: late.length, blame: () => firstFew(late, lateLine) };
  }),
};

function familyLine({ family, observedVariants, possiblePipelines, options }: VariantSpace): string {
  const varying = listDifferences(options.map(({ names }) => ({ text: names[0]! })));
  return `${family.name}: ${counted(observedVariants, 'variant')}, ${formatPossible(possiblePipelines)} possible pipelines${varying && `; they differ in ${varying}`}`;
}

function familyMeasure(figure: 'observedVariants' | 'possiblePipelines'): Measure {
  return {
    read(run) {
      const spaces = run.contexts
        .flatMap((context) => variantsOf(context).families)
        .map((family) => finish(analyseFamily(family)))
        .sort((a, b) => b[figure] - a[figure]);
      const over = (limit: number): VariantSpace[] => spaces.filter((space) => space[figure] > limit);
      return { value: spaces[0]?.[figure] ?? 0, blame: (limit) => firstFew(over(limit), familyLine) };
    },
  };
}

export const variantsPerFamily = familyMeasure('observedVariants');
export const possiblePipelinesPerFamily = familyMeasure('possiblePipelines');

export const warmupMisses: Measure = {
  read({ capture, thresholds }) {
    if (!hasWarmup(capture)) {
      return {
        value: null,
        doubt:
          'No warm-up script ran. Record the build that ships it, or record with --warmup FILE; "hitchscope warmup" writes one.',
      };
    }
    const { rejection, contextsWarmed } = warmingSummary(capture, thresholds);
    if (rejection !== null)
      return { value: null, doubt: `The warm-up rejected its list: ${rejection}. Make the list anew.` };
    const drawn = pipelineOutcomes(capture, thresholds).filter(({ status }) => status !== 'never drawn');
    const misses = drawn.filter(({ status, hasFailed }) => status === 'missed' || hasFailed);
    const distinct = [...new Map(misses.map((miss) => [miss.id, miss])).values()];
    const tooLate = drawn.filter(
      (each) => each.status === 'too late' && each.isAfterLoading && !each.hasFailed,
    );
    return {
      value: distinct.length,
      doubt:
        contextsWarmed === 0
          ? 'The warm-up script ran and warmed no context. Load it before the page makes its context, with a list made from this page.'
          : undefined,
      blame: () =>
        firstFew(
          distinct,
          ({ name, hasFailed, firstDrawnAtMs }) =>
            `${name}, first drawn ${atSeconds(firstDrawnAtMs!)}, ${hasFailed ? 'could not be warmed' : 'is not in the list'}`,
        ),
      note:
        tooLate.length > 0
          ? `The page drew ${counted(tooLate.length, 'listed pipeline')} after loading but before the warm-up got there. That depends on the machine's speed, so warmupMisses doesn't count it.`
          : undefined,
    };
  },
};
