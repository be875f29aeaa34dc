// Builds `hitchscope/policy`: the simulator's own policies, as modules with their types.
import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';

export async function buildPolicy() {
  await rm('dist/policy', { recursive: true, force: true });
  await promisify(execFile)(process.execPath, [
    'node_modules/typescript/bin/tsc',
    ...'--ignoreConfig --strict --declaration --rewriteRelativeImportExtensions'.split(' '),
    ...'--target es2022 --module nodenext --lib es2022 --outDir dist/policy'.split(' '),
    'src/tiers/policies/index.ts',
  ]);
}
