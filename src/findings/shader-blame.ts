/**
 * Shares out a context's programs and compile hitches among the shader findings, so that none repeats another.
 * The most specific explanation wins: one change that rebuilt programs, then a copy, then a plain late build.
 */
import type { Hitch } from '../analysis/hitch.ts';
import { listDifferences } from '../analysis/shaders/differences.ts';
import { membersOf, type Rebuild, rebuildsOf } from '../analysis/shaders/rebuilds.ts';
import { frameNumberAt, type Variant, wasWarmed } from '../analysis/shaders/variant.ts';
import { variantsOf } from '../analysis/variants.ts';
import type { Facts, FindingEvidence } from './finding.ts';

interface ShaderBlame {
  rebuilds: Rebuild[];
  rebuildHitches: Hitch[];
  copies: Variant[];
  copyHitches: Hitch[];
  /** The variants of `rebuilds` and `copies`, and those that a warm-up has dealt with. */
  explained: Set<Variant>;
  /** The context's hitches, without `rebuildHitches` and `copyHitches`. */
  otherHitches: Hitch[];
}

const blames = new WeakMap<Facts, ShaderBlame>();

/** The variant that each program was at the time, of those that a hitch went to compiling or preparing. */
export function culpritsOf({ capture, context }: Facts, hitch: Hitch): (Variant | undefined)[] {
  const endMs = hitch.startMs + hitch.durationMs;
  const [main] = hitch.shares;
  const compiled = hitch.cause === 'compile' ? hitch.programIndexes : [];
  return (main?.how === 'preparing' ? [main.programIndex!] : compiled).map((index) =>
    variantsOf(context)
      .of(capture.programs[index])
      .findLast(({ link }) => link.atMs < endMs),
  );
}

function shareOut(facts: Facts): ShaderBlame {
  const { variants } = variantsOf(facts.context);
  const warmed = new Set(variants.filter(wasWarmed));
  const rebuilds = rebuildsOf(facts.context, facts.thresholds).filter(
    ({ rebuilt }) => !rebuilt.every((variant) => warmed.has(variant)),
  );
  const rebuilt = new Set(rebuilds.flatMap(membersOf));
  const copies = variants.filter(
    (variant) =>
      variant.copy && variant.copy.kind !== 'restore' && !rebuilt.has(variant) && !warmed.has(variant),
  );
  const explained = new Set([...rebuilt, ...copies, ...warmed]);
  const copied = new Set(copies);
  const blame: ShaderBlame = {
    rebuilds,
    rebuildHitches: [],
    copies,
    copyHitches: [],
    explained,
    otherHitches: [],
  };
  for (const hitch of facts.hitches) {
    const culprits = culpritsOf(facts, hitch);
    if (culprits.some((variant) => rebuilt.has(variant!))) blame.rebuildHitches.push(hitch);
    else if (culprits.length > 0 && culprits.every((variant) => copied.has(variant!)))
      blame.copyHitches.push(hitch);
    else blame.otherHitches.push(hitch);
  }
  return blame;
}

export function shaderBlame(facts: Facts): ShaderBlame {
  if (!blames.has(facts)) blames.set(facts, shareOut(facts));
  return blames.get(facts)!;
}

/** A line that links to a variant, its frame and where it was linked. */
export function variantEvidence(variant: Variant, text: string): FindingEvidence {
  const { program, stack } = variant.link;
  return { text, frameNumber: frameNumberAt(variant), programIndex: program.index, stackIndex: stack?.index };
}

/** Such as " (a new variant: USE_MAP added)". Empty for the first of its family. */
export function variantAside(variant: Variant | undefined): string {
  return variant?.sibling && !variant.copy
    ? ` (a new variant: ${listDifferences(variant.sibling.differences, 2)})`
    : '';
}
