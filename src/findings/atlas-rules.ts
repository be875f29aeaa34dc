import type { Rule } from './finding.ts';
import { sparseAtlas } from './rules/sparse-atlas.ts';

export const ATLAS_RULES: readonly Rule[] = [sparseAtlas];
