import { join } from 'node:path';
import { defineConfig } from 'vite';

const ENGINES = ['three', 'babylon', 'playcanvas', 'pixi', 'phaser', 'raw'];
const ATLAS_SCENES = ['three', 'pixi', 'phaser'].map((engine) => join('atlas-use', engine));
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
    rolldownOptions: { input: [...ENGINES, ...ATLAS_SCENES].map((scene) => join(root, scene, 'index.html')) },
  },
});
