import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { limitsOf } from '../src/analysis/limits.ts';
import { faultsOf } from './support/faults.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder('test/pages', ['--js-flags=--expose-gc']);

const PAGE = 'raw/every-hook.html';
const DRAWS = 16;

let bareOutcome: Promise<unknown> | undefined;
async function expectOutcomeAsBare(outcome: unknown) {
  bareOutcome ??= withoutRecorder(PAGE, (page) => page.evaluate('useEveryHook()'));
  expect(outcome).toEqual(await bareOutcome);
  expect(outcome).toMatchObject({ seen: expect.stringContaining(' 255 0 false 255'), uncaught: '' });
}

/** Each gives the objects whose methods are made to throw, once a scene has been made and has drawn. */
const BROKEN_PARTS = {
  'the frame clock': '[recorder.clock]',
  'the list of contexts': '[recorder.contexts]',
  'a context’s recorder': '[context]',
  'the shadow state':
    '[context.state, context.state.vertexArray, context.resources, context.buffers, context.programs]',
  'the GPU timers': '[context.gpuTimer, recorder.contexts.services.timers]',
  'the call log': '[context.timedCalls, recorder.contexts.services.ring]',
  'an inspection': `(recorder.contexts.watcher = Object.create({ onWork(each) { each.tap = fail; }, onCommit: fail, onTick: fail }), [])`,
};
/** These catch faults, and do nothing else that could fail. */
const GUARDS = ['constructor', 'of', 'tell', 'tellOf', 'endFirstDraw', 'pollGpu'];

function withBroken(page: Page, owners: string, names: string) {
  return page.evaluate(`(async () => {
    const scene = makeScene();
    scene.draw();
    await nextFrame();
    const detail = {};
    performance.dispatchEvent(new CustomEvent('hitchscope:recorder', { detail }));
    const { recorder } = detail;
    const context = recorder.contexts.known(scene.gl);
    const fail = () => { throw new Error('planted'); };
    const members = ${owners}.flatMap((owner) => ${names}.flatMap((name) => {
      const { value } = Object.getOwnPropertyDescriptor(owner, name);
      return typeof value === 'function' && !${JSON.stringify(GUARDS)}.includes(name) ? [{ owner, name, value }] : [];
    }));
    for (let at = 0; at < members.length; at++) members[at].owner[members[at].name] = fail;
    try {
      return await useEveryHook(scene);
    } finally {
      for (let at = 0; at < members.length; at++) members[at].owner[members[at].name] = members[at].value;
    }
  })()`);
}

test.each(Object.entries(BROKEN_PARTS))(
  'a fault in %s shows in the capture, and not in the page',
  async (_name, parts) => {
    const { capture, result } = await record(PAGE, (page) =>
      withBroken(page, `${parts}.map(Object.getPrototypeOf)`, 'Object.getOwnPropertyNames(owner)'),
    );
    await expectOutcomeAsBare(result);
    expect(faultsOf(capture)).toContain('Error: planted');
    expect(limitsOf(capture.contexts[0]!).map(({ id }) => id)).toContain('recorder-fault');
  },
);

test('a page goes on when every built-in method that the recorder might use throws', async () => {
  const owners = `[...[Array, Map, Set, WeakMap, WeakSet, WeakRef, String, RegExp].map(({ prototype }) => prototype), Object, Array, Reflect, Math, Number]`;
  const { capture, result } = await record(PAGE, (page) =>
    withBroken(page, owners, 'Object.getOwnPropertyNames(owner)'),
  );
  await expectOutcomeAsBare(result);
  expect(faultsOf(capture)).toContain('Error: planted');
});

const HABITS = {
  'freezes prototypes': `for (const owner of [Object, Array, Function, Error, Promise, Map, WebGL2RenderingContext, HTMLCanvasElement, CanvasRenderingContext2D])
    [owner, owner.prototype].forEach(Object.freeze)`,
  'has its own Map, Set and others': `class Map {} class Set {} class WeakMap {} class WeakRef {} function Error() {} var Symbol = 0`,
  'gives everything a toJSON': `Array.prototype.toJSON = Object.prototype.toJSON = () => 'mine'; JSON.stringify = () => ''`,
  'fakes its clocks and removes observers': `var performance = { now: () => 0 };
    setTimeout = clearTimeout = queueMicrotask = requestAnimationFrame = cancelAnimationFrame = () => 0;
    PerformanceObserver = MutationObserver = FinalizationRegistry = AbortController = undefined`,
  'stubs matchMedia': `matchMedia = () => ({ matches: false })`,
};

test.each(Object.entries(HABITS))('a page that %s is recorded in full', async (_name, habit) => {
  const { capture, report, result } = await record(PAGE, async (page) => {
    await page.addScriptTag({ content: habit });
    return page.evaluate('useEveryHook()');
  });
  await expectOutcomeAsBare(result);
  expect(faultsOf(capture)).toEqual([]);
  expect(report.contexts).toMatchObject([
    { api: 'webgl2', draws: DRAWS, links: 1 },
    { api: '2d', draws: 4 },
  ]);
  expect(capture.textures).toHaveLength(4);
});
