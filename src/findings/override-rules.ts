import type { Rule } from './finding.ts';

export const OVERRIDE_RULES: readonly Rule[] = [];
