import { WARN_POSSIBLE_PIPELINES } from '../analysis/shaders/thresholds.ts';
import { drawsOf, logsOf, scriptWaitMs } from '../analysis/shaders/variant.ts';
import { analyseFamily, observedPipelines, REMEDIES } from '../analysis/shaders/variant-space.ts';
import { sum } from '../analysis/statistics.ts';
import { finish } from '../analysis/steps.ts';
import { variantsOf } from '../analysis/variants.ts';
import type { Context, Program } from '../capture/model.ts';
import type { ReportedFamily, ReportedProgram } from './report-types.ts';

/** Over every link of the program object. */
export function reportBuilds(
  program: Program,
): Pick<ReportedProgram, 'family' | 'draws' | 'linkWaitMs' | 'errors'> {
  const variants = variantsOf(program.context).of(program);
  return {
    family: variants[0]?.family.name ?? null,
    draws: sum(variants, drawsOf),
    linkWaitMs: sum(variants, scriptWaitMs),
    errors: variants
      .flatMap(logsOf)
      .flatMap(({ step, hasFailed, text }) => (hasFailed ? `${step}: ${text || 'failed'}` : [])),
  };
}

export function reportFamilies(context: Context): ReportedFamily[] {
  return variantsOf(context).families.map((family) => {
    const { observedVariants, possibleVariants, possiblePipelines, options, idleGates } = finish(
      analyseFamily(family),
    );
    return {
      name: family.name,
      contextIndex: context.index,
      observedVariants,
      possibleVariants,
      observedPipelines: observedPipelines(family),
      possiblePipelines,
      isOverThreshold: possiblePipelines > WARN_POSSIBLE_PIPELINES,
      options: options.map(({ remedy, ...option }) => ({ ...option, advice: REMEDIES[remedy] })),
      idleGates,
    };
  });
}
