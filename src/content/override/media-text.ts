/** Answers the forced features of a media query in its text, and leaves the logic and the rest to the browser. */
import type { DeviceProfile } from '../../tiers/profiles.ts';

export interface MediaFacts {
  profile: DeviceProfile | undefined;
  /** Undefined where it is the real one. */
  pixelRatio: number | undefined;
  /** A feature, in its brackets, that the browser can't read must stay unreadable. */
  isReadable(feature: string): boolean;
}

export const REAL_FACTS: MediaFacts = { profile: undefined, pixelRatio: undefined, isReadable: () => true };

const ALWAYS = '(grid: 0)';
const NEVER = '(grid: 1)';
const FORCIBLE = /pointer|hover|prefers-reduced|resolution|device-pixel-ratio/i;
/** The innermost brackets, with a `calc()` of one value, which is how browsers write a simplified one. */
const FEATURE = /(?<!calc)\(((?:[^()]|calc\([^()]*\))*)\)/gi;
const RATIO_NAME = /^(?:-webkit-)?(min-|max-)?(?:resolution|(?:-moz-)?device-pixel-ratio)$/;
const DPPX_PER_UNIT: Record<string, number> = { '': 1, x: 1, dppx: 1, dpi: 1 / 96, dpcm: 2.54 / 96 };
/** Browsers write six digits of a query's numbers. */
const RATIO_TOLERANCE = 1e-5;

export function isForcible(query: string): boolean {
  return FORCIBLE.test(query);
}

function keywordOf(name: string, profile: DeviceProfile | undefined): string | undefined {
  const preference = (isReduced?: boolean): string | undefined =>
    isReduced === undefined ? undefined : isReduced ? 'reduce' : 'no-preference';
  if (name === 'pointer' || name === 'any-pointer') return profile?.pointer;
  if (name === 'hover' || name === 'any-hover')
    return profile?.pointer && (profile.pointer === 'fine' ? 'hover' : 'none');
  if (name === 'prefers-reduced-motion') return preference(profile?.reducedMotion);
  return name === 'prefers-reduced-data' ? preference(profile?.reducedData) : undefined;
}

function dppxOf(text: string): number {
  const [, amount, unit = ''] = /^(?:calc\()?([\d.]+(?:e[+-]?\d+)?)([a-z]*)\)?$/.exec(text) ?? [];
  return Number(amount) * (DPPX_PER_UNIT[unit] ?? NaN);
}

function compare(left: number, operator: string, right: number): boolean {
  const isEqual = Math.abs(left - right) <= right * RATIO_TOLERANCE;
  return isEqual ? operator.includes('=') : operator.includes(left < right ? '<' : '>');
}

/** `terms` alternate with their operators, as in `1x < resolution <= 2x`. */
function ratioAnswer(terms: string[], pixelRatio: number): boolean | undefined {
  const name = terms.map((term) => RATIO_NAME.exec(term)).find(Boolean);
  if (!name) return undefined;
  const bound = name[1] === 'min-' ? '>=' : name[1] === 'max-' ? '<=' : '=';
  const valueAt = (index: number): number => (terms[index] === name[0] ? pixelRatio : dppxOf(terms[index]!));
  let isMet = true;
  for (let index = 1; index < terms.length; index += 2) {
    const [left, operator, right] = [valueAt(index - 1), terms[index]!, valueAt(index + 1)];
    if (Number.isNaN(left + right)) return undefined;
    isMet &&= compare(left, operator === ':' ? bound : operator, right);
  }
  return isMet;
}

function answer(feature: string, { profile, pixelRatio }: MediaFacts): boolean | undefined {
  const terms = feature
    .toLowerCase()
    .split(/([<>]=?|[=:])/)
    .map((term) => term.trim());
  const keyword = keywordOf(terms[0]!, profile);
  if (keyword === undefined) return pixelRatio === undefined ? undefined : ratioAnswer(terms, pixelRatio);
  return terms.length === 1 ? keyword !== 'none' && keyword !== 'no-preference' : terms[2] === keyword;
}

export function forcedQuery(query: string, facts: MediaFacts): string {
  return query.replace(FEATURE, (whole, feature: string) => {
    const isMet = answer(feature, facts);
    // Few browsers know this preference yet, and a profile that has it stands for one that does.
    if (isMet === undefined || !(/reduced-data/i.test(feature) || facts.isReadable(whole))) return whole;
    return isMet ? ALWAYS : NEVER;
  });
}
