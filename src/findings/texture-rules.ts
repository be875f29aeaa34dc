import type { Rule } from './finding.ts';

export const TEXTURE_RULES: readonly Rule[] = [];
