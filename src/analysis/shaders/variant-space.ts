/** How many programs a family could turn into, beside how many it did, and which options multiply it most. */
import type { Steps } from '../steps.ts';
import { sum } from '../statistics.ts';
import { formatCount } from '../wording.ts';
import { isCountInWords, isLightCount } from './settings.ts';
import { hashText } from './source-lines.ts';
import { STATES_PER_VARIANT } from './thresholds.ts';
import { type Family, pipelinesOf, type Variant } from './variant.ts';

export const REMEDIES = {
  lights: 'Fix the number of lights, and switch one off by setting its intensity to 0.',
  texture: 'Always bind a texture: one neutral pixel where the material has none.',
  uniform: 'Make it a uniform, and branch on that.',
  count: 'Build for the largest count, and pass the real one as a uniform.',
  none: 'It changes the geometry’s inputs or the code itself, so it can’t be a uniform. Warm the variants that are used.',
} as const;

export interface VaryingOption {
  /** More than one where they always changed together. Each still counts as an option. */
  names: string[];
  /** Of the first name. Null where a variant doesn't set it. */
  values: (string | null)[];
  /** How many fewer of the observed variants there would be without it. */
  variantsSaved: number;
  remedy: keyof typeof REMEDIES;
}

export interface VariantSpace {
  family: Family;
  /** Distinct in their code. */
  observedVariants: number;
  /** Best to remove first. */
  options: VaryingOption[];
  optionCount: number;
  /** From the options that vary. */
  possibleVariants: number;
  possiblePipelines: number;
  /** Macros that gate code but were the same in every variant. Each would double the possible variants. */
  idleGates: string[];
}

/** Stands for differences that no option accounts for. */
const OTHER_TEXT = 'other text';

function remedyFor(names: readonly string[], values: readonly (string | null)[]): VaryingOption['remedy'] {
  if (names.some(isLightCount)) return 'lights';
  if (names.some((name) => /INSTANC|SKIN|MORPH|BONE|BATCHING/.test(name))) return 'none';
  if (names.some((name) => /(?<!SHADOW|ENV)MAP$|TEXTURE|^(DIFFUSE|ALBEDO|BUMP|EMISSIVE|OPACITY)$/.test(name)))
    return 'texture';
  const isCount = names.some((name) => /^length of |^(NUM|MAX)_|COUNT$|SAMPLES$|STEPS$/.test(name));
  return isCount && values.every((value) => value === null || /^\d+$/.test(value)) ? 'count' : 'uniform';
}

/** A sum, so that leaving an option out is a subtraction. Doubles hold it exactly. */
function term(name: string, value: string | undefined): number {
  return value === undefined ? 0 : hashText(`${name} ${value}`) * 512 + (hashText(`${value} ${name}`) & 511);
}

function* readColumns(variants: readonly Variant[]): Steps<{ names: Set<string>; signatures: number[] }> {
  const names = new Set<string>();
  const signatures: number[] = [];
  for (const { code } of variants) {
    for (const name of code.options.keys()) names.add(name);
    signatures.push(sum([...code.options], ([name, value]) => term(name, value)));
    yield;
  }
  return { names, signatures };
}

/** Options that split the variants in the same way are one decision. */
function* groupOptions(
  variants: readonly Variant[],
  names: Iterable<string>,
): Steps<Pick<VaryingOption, 'names' | 'values'>[]> {
  const bySplit = new Map<string, Pick<VaryingOption, 'names' | 'values'>>();
  for (const name of names) {
    yield;
    const places = new Map<string | null, number>();
    const split = variants.map(({ code }) => {
      const value = code.options.get(name) ?? (isCountInWords(name) ? '0' : null);
      if (!places.has(value)) places.set(value, places.size);
      return places.get(value);
    });
    if (places.size < 2) continue;
    const group = bySplit.get(split.join());
    if (group) group.names.push(name);
    else bySplit.set(split.join(), { names: [name], values: [...places.keys()] });
  }
  return [...bySplit.values()];
}

function mostRepeats(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].reduce((most, count) => Math.max(most, count), 0);
}

function* analyseMembers(family: Family, members: readonly Variant[]): Steps<VariantSpace> {
  const variants = [...new Map(members.map((variant) => [variant.code.hash, variant])).values()];
  const { names, signatures } = yield* readColumns(variants);
  const distinctCount = new Set(signatures).size;
  const options: VaryingOption[] = [];
  for (const group of yield* groupOptions(variants, names)) {
    const without = variants.map(
      ({ code }, at) => signatures[at]! - sum(group.names, (name) => term(name, code.options.get(name))),
    );
    const variantsSaved = distinctCount - new Set(without).size;
    options.push({ ...group, variantsSaved, remedy: remedyFor(group.names, group.values) });
    yield;
  }
  const textCount = mostRepeats(signatures);
  if (textCount > 1) {
    const values = Array.from({ length: textCount }, (_, at) => `version ${at + 1}`);
    options.push({
      names: [OTHER_TEXT],
      values,
      variantsSaved: variants.length - distinctCount,
      remedy: 'none',
    });
  }
  const isRemovable = ({ remedy }: VaryingOption): number => Number(remedy !== 'none');
  options.sort(
    (a, b) =>
      isRemovable(b) - isRemovable(a) ||
      b.variantsSaved - a.variantsSaved ||
      b.values.length - a.values.length,
  );
  const varying = new Set(options.flatMap((option) => option.names));
  const product = options.reduce((total, option) => total * option.values.length ** option.names.length, 1);
  const possibleVariants = Math.min(product, Number.MAX_VALUE / STATES_PER_VARIANT / 2);
  return {
    observedVariants: variants.length,
    family,
    options,
    optionCount: varying.size,
    possibleVariants,
    possiblePipelines: possibleVariants * STATES_PER_VARIANT,
    idleGates: [...family.gates].filter((gate) => !varying.has(gate)).sort(),
  };
}

const analysed = new WeakMap<Family, { memberCount: number; space: VariantSpace }>();

/** A family is analysed again only when it has grown. */
export function* analyseFamily(family: Family): Steps<VariantSpace> {
  const known = analysed.get(family);
  if (known?.memberCount === family.variants.length) return known.space;
  const members = [...family.variants];
  const space = yield* analyseMembers(family, members);
  analysed.set(family, { memberCount: members.length, space });
  return space;
}

export function observedPipelines({ variants }: Family): number {
  return sum(variants, (variant) => pipelinesOf(variant).length);
}

/** Past a million, only the order of magnitude means anything. */
export function formatPossible(count: number): string {
  if (count < 1e6) return formatCount(count);
  const [digits, exponent] = count.toExponential(0).split('e+');
  return `${digits} × 10${exponent!.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!)}`;
}
