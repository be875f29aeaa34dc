// `import … from 'hitchscope'`: the Node API, with its types.
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { tsc } from '../bundlers.js';
import { nodeBundle } from './cli.js';

export const needs = ['warmup'];

const EMITTED = 'dist/node/emitted';
const RELATIVE_IMPORT = /(?<=(?:from |import\()['"])\.[^'"]+(?=\.tsx?['"])/g;

/** The compiler declares every module that the API uses. Only those that its types reach are kept. */
async function keepTypes(module, kept) {
  if (kept.has(module)) return;
  kept.add(module);
  const [from, to] = [EMITTED, 'dist/node/types'].map((folder) => join(folder, `${module}.d.ts`));
  await mkdir(dirname(to), { recursive: true });
  await copyFile(from, to);
  for (const path of (await readFile(from, 'utf8')).match(RELATIVE_IMPORT) ?? [])
    await keepTypes(join(dirname(module), path), kept);
}

export async function build() {
  await nodeBundle('src/node/index.ts', 'dist/node');
  await tsc(
    'src/node/index.ts',
    EMITTED,
    '--emitDeclarationOnly --noCheck --rootDir src --lib es2023,dom --types node --jsx react-jsx --jsxImportSource preact',
  );
  await keepTypes('node/index', new Set());
  await rm(EMITTED, { recursive: true });
  await writeFile('dist/node/index.d.ts', "export * from './types/node/index.js';\n");
}
