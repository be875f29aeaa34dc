// `hitchscope/policy`: the simulator's own policies, as modules with their types.
import { rm } from 'node:fs/promises';
import { tsc } from '../bundlers.js';

export async function build() {
  await rm('dist/policy', { recursive: true, force: true });
  await tsc('src/tiers/policies/index.ts', 'dist/policy', '--lib es2022');
}
