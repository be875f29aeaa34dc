import { vite } from '../bundlers.js';

export const needs = ['warmup', 'viewer'];

export const build = () => vite({ configFile: 'vite.config.ts', mode: 'firefox' });
