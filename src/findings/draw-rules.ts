import type { Rule } from './finding.ts';
import { redundantCalls } from './rules/redundant-calls.ts';
import { staticLayers } from './rules/static-layers.ts';
import { unbatchedDraws } from './rules/unbatched-draws.ts';
import { unchangedTargets } from './rules/unchanged-targets.ts';
import { unreadTargets } from './rules/unread-targets.ts';

export const DRAW_RULES: readonly Rule[] = [
  unbatchedDraws,
  staticLayers,
  unchangedTargets,
  unreadTargets,
  redundantCalls,
];
