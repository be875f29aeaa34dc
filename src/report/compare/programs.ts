/** Programs are matched by their code, whatever their order, names, comments or spacing. */
import { isLate } from '../../analysis/loading.ts';
import { programName } from '../../analysis/program-names.ts';
import type { Run } from '../../analysis/run/run.ts';
import { differencesBetween } from '../../analysis/shaders/differences.ts';
import {
  CodeReader,
  optionDistance,
  type ProgramCode,
  textDistance,
} from '../../analysis/shaders/program-code.ts';
import type { Variant } from '../../analysis/shaders/variant.ts';
import { largest, rankGroups } from '../../analysis/statistics.ts';
import { variantsOf } from '../../analysis/variants.ts';
import type { Program } from '../../capture/model.ts';
import { isOutline } from '../../capture/shared-sources.ts';
import type { ComparedProgram, Comparison } from './types.ts';

/** Reading a large program again takes a millisecond or two, and nobody reads more differences than this. */
const MAX_EXPLAINED = 200;

function variantOf(program: Program): Variant | undefined {
  return variantsOf(program.context).of(program)[0];
}

function group({ programs }: Run, keyOf: (program: Program) => unknown): Map<unknown, Program[]> {
  return new Map(rankGroups(programs, keyOf, () => 0).map(({ key, items }) => [key, items]));
}

/** What sets a program apart from the most alike of its family in another run. */
function explainer(other: Run): (program: Program) => string[] {
  const familyOf = (program: Program): unknown => variantOf(program)?.family.name;
  const families = group(other, familyOf);
  // Each context has a reader of its own, and only what one reader has read can be compared.
  const reader = new CodeReader();
  const codes = new Map<Program, ProgramCode>();
  const codeOf = (program: Program): ProgramCode => {
    if (!codes.has(program)) codes.set(program, reader.read(program.links[0]!));
    return codes.get(program)!;
  };
  return (program) => {
    const code = codeOf(program);
    const relatives = families.get(familyOf(program))?.map(codeOf) ?? [];
    const nearest = largest(relatives, (each) => -optionDistance(each, code) - textDistance(each, code));
    return nearest ? differencesBetween(nearest, code).map(({ text }) => text) : [];
  };
}

function hasOutlines({ programs }: Run): boolean {
  return programs.some(({ links }) => isOutline(links[0]!.fragmentSource));
}

/** A capture that was saved without sources has only their outlines, which no source equals. */
export function canMatchCode(before: Run, after: Run): boolean {
  return hasOutlines(before) === hasOutlines(after) || before.programs.length * after.programs.length === 0;
}

function nameAndOptions(program: Program): string {
  const variant = variantOf(program);
  const options = [...(variant?.code.options ?? [])].map(([name, value]) => `${name} ${value}`);
  return [variant?.family.name, ...options.sort()].join('\n');
}

export function comparePrograms(before: Run, after: Run): Comparison['programs'] {
  const isByName = !canMatchCode(before, after);
  const keyOf = isByName ? nameAndOptions : (program: Program): unknown => variantOf(program)?.code.hash;
  const surplus = (run: Run, other: Run): ComparedProgram[] => {
    const explain = isByName ? undefined : explainer(other);
    const others = group(other, keyOf);
    return [...group(run, keyOf)]
      .map(([key, programs]) => ({ extra: programs.slice(others.get(key)?.length), isCopy: others.has(key) }))
      .filter(({ extra }) => extra.length > 0)
      .map(({ extra, isCopy }, index) => ({
        name: programName(extra[0]!),
        count: extra.length,
        late: extra.some((program) => isLate(program, run.thresholds)),
        differsBy:
          explain && index < MAX_EXPLAINED
            ? isCopy
              ? ['nothing: the same code again']
              : explain(extra[0]!)
            : [],
      }));
  };
  return {
    added: surplus(after, before),
    removed: surplus(before, after),
  };
}
