import { vite } from '../bundlers.js';

export const needs = ['warmup'];

export function nodeBundle(entry, outDir) {
  return vite({
    // These are not among the package's dependencies.
    ssr: { noExternal: ['preact', 'preact-render-to-string'] },
    build: {
      ssr: entry,
      outDir,
      // Chunks stay beside the entry, since they find dist/ from their own place.
      rolldownOptions: { output: { chunkFileNames: '[name].js' } },
    },
  });
}

export const build = () => nodeBundle('src/cli/main.ts', 'dist/cli');
