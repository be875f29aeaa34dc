import type { Rule } from './finding.ts';
import { refusedCalls } from './rules/refused-calls.ts';
import { slowedHitches } from './rules/slowed-hitches.ts';

export const OVERRIDE_RULES: readonly Rule[] = [refusedCalls, slowedHitches];
