// `hitchscope/recorder`, and the same as a script for a tag or `importScripts`.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { vite } from '../bundlers.js';
import { CAPTURED_GLOBALS } from '../captured-globals.js';

const STAND_INS = resolve('src/standalone/stand-ins.ts');

async function bundle() {
  const names = (await readFile(STAND_INS, 'utf8')).match(/(?<=^export const )\w+/gm);
  const [{ output }] = await vite({
    build: {
      write: false,
      // Private fields stay native: as WeakMaps they would slow every wrapper.
      target: 'es2022',
      lib: { entry: 'src/standalone/start.ts', formats: ['iife'], name: 'parts' },
      rolldownOptions: {
        transform: { inject: Object.fromEntries(names.map((name) => [name, [STAND_INS, name]])) },
        output: { strict: true },
        optimization: { inlineConst: { mode: 'all', pass: 2 } },
      },
    },
  });
  return output[0].code;
}

export async function build() {
  // Nothing runs until the first call. src/standalone/own-frames.ts says what the stacks are for.
  const code = `let start;
function load(stacks) {
${CAPTURED_GLOBALS}
stacks.push(new Error().stack);
${await bundle()}
stacks.push(new Error().stack);
return parts.createStart(stacks);
}
const startRecording = (options) => (start ??= load([]))(options);`;
  const script = `(() => {
'use strict';
${code}
globalThis.hitchscope = { startRecording };
const { start: when, control } = globalThis.document?.currentScript?.dataset ?? {};
if (when !== 'off') startRecording({ control: control === 'off' ? false : control });
})();
`;
  const types = await readFile('src/standalone/types.ts', 'utf8');
  await mkdir('dist/standalone', { recursive: true });
  await writeFile('dist/standalone/hitchscope.js', script);
  await writeFile('dist/standalone/index.js', `${code}\nexport { startRecording };\n`);
  await writeFile(
    'dist/standalone/index.d.ts',
    `${types}\nexport declare const startRecording: StartRecording;\n`,
  );
}
