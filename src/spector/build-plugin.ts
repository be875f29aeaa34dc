/** Adapts Spector.js's bundle as the extension is built. A version that it doesn't fit fails the build. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const BUNDLE_PATH = createRequire(import.meta.url).resolve('spectorjs');
const SCOPED_ID = 'virtual:scoped-spectorjs';

const WEB_FONT = /@import url\(https:[^)]*\);/g;
/** Its entry point: five modules of the Ace editor, which add globals and polyfills, and then the library. */
const EDITOR_MODULES = /(?:\w\(\d+\),){5}(?=\w\(\d+\)\}\)\(\)\)\);\s*$)/;

function without(code: string, pattern: RegExp): string {
  const rest = code.replace(pattern, '');
  if (rest === code) throw new Error(`This version of spectorjs has no ${String(pattern)}.`);
  return rest;
}

export function spectorPlugin(): Plugin {
  return {
    name: 'spectorjs',
    resolveId: (id) => (id === SCOPED_ID ? `\0${id}` : undefined),
    async load(id) {
      if (id !== BUNDLE_PATH && id !== `\0${SCOPED_ID}`) return undefined;
      const code = without(await readFile(BUNDLE_PATH, 'utf8'), WEB_FONT);
      if (id === BUNDLE_PATH) return code;
      return `export default function ({ window, document, setTimeout, clearTimeout }) {
        const self = window, exports = {}, module = { exports };
        ${without(code, EDITOR_MODULES)}
        return module.exports;
      }`;
    },
  };
}
