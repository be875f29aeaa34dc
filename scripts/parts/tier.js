import { tsc } from '../bundlers.js';

export const build = () => tsc('src/tiers/tier-hook.ts', 'dist/tier');
