// Builds everything under dist/, or only the parts named as arguments.
import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'vite';

const quiet = { logLevel: 'warn' };

/** Members that never leave the warm-up runtime. Shortening them keeps it under 8 kB. None may be read by a string. */
const WARMUP_INTERNALS =
  /^(adoption|age|bindTarget|blockCount|blockedFrames|buffer|canDraw|capture|compileIfSkipped|count|deleteAll|deleteOwnObjects|describe|draw|draws|drop|dropSlotsNaming|endFrame|errors|fence|giveBack|giveUp|gl|hasCleared|hasGivenUp|hasLinked|isBlank|isDrawn|isListAccepted|isWanted|keep|left|link|list|listed|log|noteCompile|noteExtension|object|onClear|onContext|owner|plannedMs|recognise|release|runSlice|sampled|settleLink|shaderLogs|shaders|skipCompile|slot|slots|sourceIndexes|stage|standIns|timesLeft|totals|undeleted|wake|warmer|warmers|worked)$/;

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

const parts = {
  warmup: buildWarmup,
  chrome: () => buildExtension('chrome'),
  firefox: () => buildExtension('firefox'),
  recorder: () =>
    build({
      ...quiet,
      configFile: false,
      build: {
        outDir: 'dist/recorder',
        // Sloppy mode boxes `this` and aliases `arguments`, which makes every wrapper several times slower.
        rolldownOptions: { output: { strict: true } },
        lib: {
          entry: 'src/content/injected.ts',
          formats: ['iife'],
          name: 'hitchscope',
          fileName: () => 'injected.js',
        },
      },
    }),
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
