import { readFile, writeFile } from 'node:fs/promises';
import { vite } from '../bundlers.js';
import { WARMUP_INTERNALS } from '../warmup-internals.js';

export async function build() {
  const lib = {
    entry: 'src/warmup/runtime/index.ts',
    formats: ['iife', 'es'],
    name: 'hitchscopeWarmupRuntime',
    fileName: (format) => (format === 'es' ? 'index.js' : 'runtime.js'),
  };
  // It ships to players, so GL constants are inlined and the module is minified like the script.
  const rolldownOptions = {
    optimization: { inlineConst: { mode: 'all' } },
    output: {
      generatedCode: { symbols: false },
      // As `const`, named numbers are inlined.
      topLevelVar: false,
      minify: { compress: true, mangle: true, codegen: true, mangleProps: { include: WARMUP_INTERNALS } },
    },
  };
  await vite({ build: { outDir: 'dist/warmup', lib, rolldownOptions } });
  const types = await readFile('src/warmup/types.ts', 'utf8');
  await writeFile('dist/warmup/index.d.ts', `${types}\nexport declare const startWarmup: StartWarmup;\n`);
}
