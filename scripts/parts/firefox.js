import { buildExtension } from '../build-extension.js';

export const needs = ['warmup', 'viewer'];

export const build = () => buildExtension('firefox');
