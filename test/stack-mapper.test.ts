import { expect, test } from 'vitest';
import { callSite } from '../src/analysis/call-site.ts';
import type { CaptureEvent } from '../src/capture/schema.ts';
import { StackMapper } from '../src/capture/stack-mapper.ts';
import { syntheticCapture } from './support/synthetic.ts';

const SCRIPT_URL = 'https://example.test/assets/app.js';
/** Line 1 comes from a vendor's file, and line 2 from line 41 of the app's. */
const MAP = JSON.stringify({
  version: 3,
  sources: ['../vendor/engine.js', '../src/scene.ts'],
  ignoreList: [0],
  names: [],
  mappings: 'AAAA;ACwCA',
});
const STACK: CaptureEvent = {
  type: 'stack',
  id: 9,
  text: `Error\n    at wrapper (chrome-extension://abc/main.js:1:1)\n    at link (${SCRIPT_URL}:1:1)\n    at tick (${SCRIPT_URL}:2:1)`,
};

async function mapped(event: CaptureEvent, mapReference: string, mapJson = MAP) {
  const capture = syntheticCapture([{ events: () => [event] }]);
  const requested: string[] = [];
  const mapper = new StackMapper({
    loadScript: async () => `link();\ntick();\n//# sourceMappingURL=${mapReference}\n`,
    loadMap: async (url) => (requested.push(url), mapJson),
  });
  for (const record of await mapper.map(capture.stacks)) capture.add(record);
  return { label: callSite(capture.stacks[0])?.label, requested };
}

test('the call site is the innermost line that is the app’s own, and its map is loaded once', async () => {
  expect(await mapped(STACK, 'app.js.map')).toEqual({
    label: 'scene.ts:41',
    requested: [`${SCRIPT_URL}.map`],
  });
});

test('an inline map needs no request', async () => {
  expect(await mapped(STACK, `data:application/json;base64,${btoa(MAP)}`)).toEqual({
    label: 'scene.ts:41',
    requested: [],
  });
});

test('a long script’s character position becomes a line', async () => {
  const entryPoint: CaptureEvent = {
    type: 'entryPoint',
    id: 9,
    url: SCRIPT_URL,
    functionName: '',
    charPosition: 8,
  };
  expect((await mapped(entryPoint, 'app.js.map')).label).toBe('scene.ts:41');
});

test('a map on another origin is not requested, and a broken one leaves the script’s own line', async () => {
  expect(await mapped(STACK, 'https://elsewhere.test/app.js.map')).toEqual({
    label: 'app.js:1',
    requested: [],
  });
  expect((await mapped(STACK, 'app.js.map', '<!doctype html>')).label).toBe('app.js:1');
});
