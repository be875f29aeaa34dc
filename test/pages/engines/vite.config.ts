import { join } from 'node:path';
import { defineConfig } from 'vite';

const ENGINES = ['three', 'babylon', 'playcanvas', 'pixi', 'phaser', 'raw'];
const root = import.meta.dirname;

export default defineConfig({
  root,
  base: './',
  build: {
    outDir: '../../../dist/engines',
    emptyOutDir: true,
    sourcemap: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: { input: ENGINES.map((engine) => join(root, engine, 'index.html')) },
  },
});
