import { readFile } from 'node:fs/promises';
import { vite } from '../bundlers.js';

export const needs = ['warmup'];

const packageJson = JSON.parse(await readFile('package.json', 'utf8'));

export function nodeBundle(entry, outDir) {
  return vite({
    // Whatever an installed package would lack is bundled.
    ssr: { noExternal: true, external: Object.keys(packageJson.dependencies) },
    build: {
      ssr: entry,
      outDir,
      // Chunks stay beside the entry, since they find dist/ from their own place.
      rolldownOptions: {
        preserveEntrySignatures: 'strict',
        output: { chunkFileNames: '[name].js' },
        treeshake: { moduleSideEffects: 'no-external' },
      },
    },
  });
}

export const build = () => nodeBundle('src/cli/main.ts', 'dist/cli');
