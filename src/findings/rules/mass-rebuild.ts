import { listDifferences } from '../../analysis/shaders/differences.ts';
import { membersOf, type Rebuild } from '../../analysis/shaders/rebuilds.ts';
import { frameNumberAt } from '../../analysis/shaders/variant.ts';
import { sum } from '../../analysis/statistics.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { lastBefore } from '../../capture/timeline.ts';
import { buildCost } from '../build-cost.ts';
import { engineFix } from '../engine-fixes.ts';
import type { FindingEvidence, Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { shaderBlame, variantEvidence } from '../shader-blame.ts';

/** An older mark is about something else. */
const MARK_REACH_MS = 500;
const NAMES_LISTED = 4;

const DETAILS = {
  lightCount:
    'The number of lights is written into every lit shader, so changing it throws them all away and builds new ones.',
  sceneOption:
    'This setting is written into each shader’s code, so changing it builds every program that uses it anew.',
  restore:
    'A lost context takes its programs with it, so each one is built again when the context comes back.',
} as const;

function kindOf({ changes }: Rebuild): keyof typeof DETAILS {
  if (changes.length === 0) return 'restore';
  return changes.some(({ isLightCount }) => isLightCount) ? 'lightCount' : 'sceneOption';
}

function changeWords({ changes }: Rebuild): string {
  return changes.length > 0 ? listDifferences(changes, 2) : 'the context was lost and restored';
}

function evidenceOf(rebuild: Rebuild): FindingEvidence {
  const first = rebuild.rebuilt[0]!;
  const mark = lastBefore(first.link.program.context.document.marks, first.link.atMs);
  const isMarked = mark && first.link.atMs - mark.atMs < MARK_REACH_MS;
  const names = [...new Set(rebuild.rebuilt.map(({ name }) => name))].map((text) => ({ text }));
  const text = [
    `In frame ${formatCount(frameNumberAt(first) ?? 1)}${isMarked ? `, after the mark “${mark.name}”` : ''}`,
    `, ${changeWords(rebuild)}: ${counted(rebuild.rebuilt.length, 'program')} rebuilt (${listDifferences(names, NAMES_LISTED)})`,
    rebuild.alongside.length > 0 ? `, and ${formatCount(rebuild.alongside.length)} more built with them` : '',
  ].join('');
  return variantEvidence(first, text);
}

export const massRebuild: Rule = {
  id: 'mass-rebuild',
  judge(facts) {
    const { rebuilds, rebuildHitches } = shaderBlame(facts);
    const [largest] = rebuilds;
    if (!largest) return null;
    const programs = counted(
      sum(rebuilds, ({ rebuilt }) => rebuilt.length),
      'program',
    );
    const changes = rebuilds.length === 1 ? 'One change' : `${formatCount(rebuilds.length)} changes`;
    return {
      ...buildCost(rebuilds.flatMap(membersOf), rebuildHitches, 'medium'),
      title: `${changes} rebuilt ${programs}${rebuilds.length === 1 ? ':' : ', such as'} ${changeWords(largest)}`,
      detail: DETAILS[kindOf(largest)],
      evidence: rebuilds.slice(0, MAX_EVIDENCE_LINES).map(evidenceOf),
      fix: engineFix(kindOf(largest), facts.context),
      basis: 'measured',
    };
  },
};
