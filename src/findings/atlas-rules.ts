import type { Rule } from './finding.ts';

export const ATLAS_RULES: readonly Rule[] = [];
