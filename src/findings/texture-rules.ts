import type { Rule } from './finding.ts';
import { OVERRIDE_RULES } from './override-rules.ts';
import { duplicateTextures } from './rules/duplicate-textures.ts';
import { growingMemory } from './rules/growing-memory.ts';
import { oversizedTextures } from './rules/oversized-textures.ts';
import { undrawnTextures } from './rules/undrawn-textures.ts';

export const TEXTURE_RULES: readonly Rule[] = [
  undrawnTextures,
  duplicateTextures,
  growingMemory,
  oversizedTextures,
  ...OVERRIDE_RULES,
];
