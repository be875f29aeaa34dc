import { vite } from '../bundlers.js';

export const build = () => vite({ configFile: 'demo/vite.config.ts' });
