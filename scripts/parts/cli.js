import { vite } from '../bundlers.js';

export const needs = ['warmup'];

export const build = () =>
  vite({
    // These are not among the package's dependencies.
    ssr: { noExternal: ['preact', 'preact-render-to-string'] },
    build: {
      ssr: 'src/cli/main.ts',
      outDir: 'dist/cli',
      // Chunks stay beside main.js, since they find dist/ from their own place.
      rolldownOptions: { output: { chunkFileNames: '[name].js' } },
    },
  });
