// Builds everything under dist/, or only the parts named as arguments.
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { build } from 'vite';
import { buildPolicy } from './build-policy.js';
import { WARMUP_INTERNALS } from './warmup-internals.js';

const quiet = { logLevel: 'warn' };

async function buildWarmup() {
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
  await build({ ...quiet, configFile: false, build: { outDir: 'dist/warmup', lib, rolldownOptions } });
  const types = await readFile('src/warmup/types.ts', 'utf8');
  await writeFile('dist/warmup/index.d.ts', `${types}\nexport declare const startWarmup: StartWarmup;\n`);
}

async function buildExtension(browser) {
  // The panel carries the runtime's text.
  await buildWarmup();
  await build({ ...quiet, configFile: 'vite.config.ts', mode: browser });
}

/** A script that the CLI evaluates in pages. */
function buildInjected(entry, fileName) {
  return build({
    ...quiet,
    configFile: false,
    build: {
      outDir: 'dist/recorder',
      emptyOutDir: false,
      // Sloppy mode boxes `this` and aliases `arguments`, which makes every wrapper several times slower.
      rolldownOptions: { output: { strict: true }, optimization: { inlineConst: { mode: 'all', pass: 2 } } },
      lib: { entry, formats: ['iife'], name: 'hitchscope', fileName: () => fileName },
    },
  });
}

const parts = {
  warmup: buildWarmup,
  policy: buildPolicy,
  async tier() {
    const flags =
      '--ignoreConfig --strict --declaration --target es2022 --module nodenext --outDir dist/tier';
    await promisify(execFile)(process.execPath, [
      'node_modules/typescript/bin/tsc',
      ...flags.split(' '),
      'src/tiers/tier-hook.ts',
    ]);
  },
  chrome: () => buildExtension('chrome'),
  firefox: () => buildExtension('firefox'),
  async recorder() {
    await buildInjected('src/content/injected.ts', 'injected.js');
    await buildInjected('src/content/inspector/main.ts', 'inspector.js');
    await buildInjected('src/content/override/main.ts', 'override.js');
  },
  cli: () =>
    build({
      ...quiet,
      configFile: false,
      // Chunks stay beside main.js, since they find dist/ from their own place.
      build: {
        ssr: 'src/cli/main.ts',
        outDir: 'dist/cli',
        rolldownOptions: { output: { chunkFileNames: '[name].js' } },
      },
    }),
  demo: () => build({ ...quiet, configFile: 'demo/vite.config.ts' }),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of names) await parts[name]();
