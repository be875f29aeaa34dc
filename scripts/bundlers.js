import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'vite';
import { CAPTURED_GLOBALS } from './captured-globals.js';

export function vite(config) {
  return build({ logLevel: 'warn', configFile: false, ...config });
}

/** A script that runs in recorded pages. */
export function pageScript(entry, outDir, fileName, format = 'iife') {
  return vite({
    build: {
      outDir,
      emptyOutDir: false,
      // Sloppy mode boxes `this` and aliases `arguments`, which makes every wrapper several times slower.
      rolldownOptions: {
        output: { strict: true, intro: CAPTURED_GLOBALS },
        optimization: { inlineConst: { mode: 'all', pass: 2 } },
      },
      lib: { entry, formats: [format], name: 'hitchscope', fileName: () => fileName },
    },
  });
}

/** Compiles a module and its imports, with their types. */
export function tsc(entry, outDir, flags = '') {
  const common = '--ignoreConfig --strict --declaration --rewriteRelativeImportExtensions --module nodenext';
  const args = `${common} --target es2022 ${flags} --outDir ${outDir} ${entry}`.split(/ +/);
  return promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', ...args]);
}
