/** Writes a policy for the user's app from the very source that the simulator runs. */
/* oxlint-disable import/default -- `?raw` gives a file’s text as its default export. */
import type { PolicyName } from './catalogue.ts';
import babylon from './policies/babylon.ts?raw';
import drei from './policies/drei.ts?raw';
import percentile from './policies/percentile.ts?raw';
import shared from './policies/policy.ts?raw';
import slowStreak from './policies/slow-streak.ts?raw';
import type { Setup } from './simulation.ts';

const SOURCES: Record<PolicyName, { stem: string; text: string }> = {
  percentile: { stem: 'Percentile', text: percentile },
  'slow-streak': { stem: 'SlowStreak', text: slowStreak },
  drei: { stem: 'Drei', text: drei },
  babylon: { stem: 'Babylon', text: babylon },
};

export const POLICY_FILE_NAME = 'quality-policy.ts';

/** TypeScript with no imports. */
export function policyModule({ policy, parameters, start, model }: Setup): string {
  const { stem, text } = SOURCES[policy];
  return `// The ${policy} quality policy, written by Hitchscope (MIT licence).
//
//   const policy = createPolicy();
//   // In each frame that follows another, so not after a pause or a hidden tab:
//   const decision = policy.frame(nowMs - previousMs${parameters.input === 'busy' ? ', Math.max(scriptMs, gpuMs)' : ''});
//   if (decision?.kind === 'change') apply(${policy === 'slow-streak' ? 'policy.resolutionScale' : 'TIER_SETTINGS[decision.to]'});

export const PARAMETERS: ${stem}Parameters = ${JSON.stringify(parameters, null, 2)};

export const TIER_SETTINGS = ${JSON.stringify(model.tiers, null, 2)} as const;

export function createPolicy(start: Tier = '${start}'): ${stem}Policy {
  return new ${stem}Policy(start, PARAMETERS);
}
${shared.replace(/^\/\/.*\r?\n/, '')}${text.replace(/^import [^;]*;\r?\n/, '')}`;
}
