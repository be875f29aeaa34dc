/** The tier to start at, before any frame has been measured. */
import { type DeviceFacts, type DeviceRule, firstRuling, type Ruling } from './device-facts.ts';
import type { Tier } from './tiers.ts';

/** Gigabytes or cores, where the browser doesn't say: no sign of strength, and none of weakness. */
const ASSUMED_AMOUNT = 4;
/** GPUs that stop short of this are old or very cheap. */
const MIN_TEXTURE_SIZE = 8192;
/** Gigabytes and cores that mark a phone as mid-range or better. */
const GOOD_PHONE_AMOUNT = 6;
/** Gigabytes or cores that mark a computer as modest. */
const MODEST_AMOUNT = 4;

function lesserAmount({ memoryGb, cores }: DeviceFacts): number {
  return Math.min(memoryGb ?? ASSUMED_AMOUNT, cores ?? ASSUMED_AMOUNT);
}

function amounts({ memoryGb, cores }: DeviceFacts): string {
  const memory = memoryGb === null ? `unknown memory (counted as ${ASSUMED_AMOUNT} GB)` : `${memoryGb} GB`;
  const threads =
    cores === null
      ? `unknown cores (counted as ${ASSUMED_AMOUNT})`
      : `${cores} core${cores === 1 ? '' : 's'}`;
  return `${memory} and ${threads}`;
}

function low(reason: string): { choice: Tier; reason: string } {
  return { choice: 'low', reason };
}

export const STARTING_TIER_RULES: readonly DeviceRule<Tier>[] = [
  {
    id: 'preference',
    text: 'Reduced motion, reduced data or a metered connection: hold low, whatever is measured.',
    apply({ reducedMotion, reducedData, saveData }) {
      if (reducedMotion) return low('The user prefers reduced motion.');
      if (reducedData) return low('The user prefers reduced data.');
      return saveData ? low('The connection is metered.') : undefined;
    },
  },
  {
    id: 'weak-gpu',
    text: `Largest texture under ${MIN_TEXTURE_SIZE}, or no highp: low.`,
    apply({ webgl, maxTextureSize, hasHighp }) {
      if (webgl === 0) return low('Without WebGL there are neither large textures nor highp.');
      if ((maxTextureSize ?? Infinity) < MIN_TEXTURE_SIZE)
        return low(`The largest texture is ${maxTextureSize}.`);
      return hasHighp === false ? low('Fragment shaders have no highp.') : undefined;
    },
  },
  {
    id: 'coarse-pointer',
    text: `Coarse pointer: medium with at least ${GOOD_PHONE_AMOUNT} GB and ${GOOD_PHONE_AMOUNT} cores, else low.`,
    apply(facts) {
      if (!facts.coarsePointer) return undefined;
      const choice = lesserAmount(facts) >= GOOD_PHONE_AMOUNT ? 'medium' : 'low';
      return { choice, reason: `The pointer is coarse, with ${amounts(facts)}.` };
    },
  },
  {
    id: 'modest',
    text: `At most ${MODEST_AMOUNT} GB or at most ${MODEST_AMOUNT} cores: medium.`,
    apply: (facts) =>
      lesserAmount(facts) <= MODEST_AMOUNT
        ? { choice: 'medium', reason: `It has ${amounts(facts)}.` }
        : undefined,
  },
  {
    id: 'otherwise',
    text: 'Otherwise high.',
    apply: (facts) => ({ choice: 'high', reason: `It has ${amounts(facts)}, and no coarse pointer.` }),
  },
];

export function startingTier(facts: DeviceFacts): Ruling<Tier> {
  return firstRuling(STARTING_TIER_RULES, facts);
}
