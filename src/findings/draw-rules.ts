import type { Rule } from './finding.ts';

export const DRAW_RULES: readonly Rule[] = [];
