/** Finds the source of a function in the extension's minified content scripts. */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Protocol } from 'puppeteer-core';
import { build, type Rolldown } from 'vite';
import { distPath } from '../../src/cli/dist.ts';

const mapsByScript = new Map<string, Promise<TraceMap | undefined>>();

/** The extension ships without maps, so the script is built once more, in memory, to get one. */
async function buildMap(script: string): Promise<TraceMap | undefined> {
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      write: false,
      sourcemap: 'hidden',
      lib: { entry: script.replace(/js$/, 'ts'), formats: ['iife'], name: '_' },
    },
  })) as Rolldown.RolldownOutput[];
  const [{ code, map }] = bundle!.output;
  if (code === (await readFile(distPath(`chrome/${script}`), 'utf8'))) return new TraceMap(map!.toString());
  console.error(`dist/chrome/${script} differs from a new build, so its functions are not mapped.`);
  return undefined;
}

export async function placeOf({
  url,
  lineNumber,
  columnNumber,
}: Protocol.Runtime.CallFrame): Promise<string> {
  const script = new URL(url).pathname.slice(1);
  if (!mapsByScript.has(script)) mapsByScript.set(script, buildMap(script));
  const map = await mapsByScript.get(script);
  const original = map && originalPositionFor(map, { line: lineNumber + 1, column: columnNumber });
  return original?.source
    ? `${basename(original.source)}:${original.line}`
    : `${basename(url)}:${lineNumber + 1}:${columnNumber + 1}`;
}
