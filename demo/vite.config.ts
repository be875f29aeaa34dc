import { join } from 'node:path';
import { defineConfig } from 'vite';
import { SCENES } from './scenes.ts';

const root = import.meta.dirname;

export default defineConfig({
  root,
  base: './',
  build: {
    outDir: '../dist/demo',
    emptyOutDir: true,
    sourcemap: true,
    // Call stacks in findings keep their function names.
    minify: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      input: ['.', ...Object.keys(SCENES)].map((folder) => join(root, folder, 'index.html')),
    },
  },
});
