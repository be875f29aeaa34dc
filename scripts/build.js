// Builds everything under dist/, or only the parts named as arguments.
import { build } from 'vite';

const quiet = { logLevel: 'warn' };

async function buildExtension(browser) {
  await build({ ...quiet, configFile: 'vite.config.ts', mode: browser });
}

const parts = {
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
