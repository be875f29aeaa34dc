import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import packageJson from '../package.json' with { type: 'json' };
import { findBrowser } from '../src/cli/find-browser.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { runNode, useScratch } from './support/cli.ts';

// What users import: the built module.
const api: typeof import('../src/node/index.ts') = await import(pathToFileURL('dist/node/index.js').href);
const scratch = useScratch();
let server: FolderServer;
beforeAll(async () => {
  server = await serveFolder('test/pages');
});
afterAll(() => server.close());

const LAUNCHERS: Record<string, () => Promise<any>> = {
  Puppeteer: () => launchBrowser(),
  Playwright: async () =>
    chromium.launch({
      executablePath: await findBrowser(),
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--site-per-process'],
    }),
};

describe.each(Object.keys(LAUNCHERS))('with %s', (driver) => {
  let browser: any;
  beforeAll(async () => {
    browser = await LAUNCHERS[driver]!();
  });
  afterAll(() => browser.close());

  test('a test records, inspects, checks, saves and reads its own page, which is then left alone', async () => {
    const page = await browser.newPage();
    const recording = await api.startRecording(page, { tier: 'low' });
    await expect(api.startRecording(page)).rejects.toThrow('being recorded already');
    await page.goto(`${server.origin}/raw/loop.html?token=SECRET`);
    await page.evaluate('window.onFrame = () => scene.draw(4)');
    await page.waitForFunction('drawCount > 40');
    expect(await recording.inspect()).toBe(true);
    expect(await page.evaluate('navigator.userAgent')).toContain('Android');
    const capture = await recording.stop();

    const report = capture.report();
    expect(report.batching).toMatchObject({ draws: 5 });
    expect(report.programs[0]!.callSite!.label).toMatch(/^scene\.js:\d+$/);
    await capture.assertBudget({ drawsPerFrame: 5, programs: 1, latePrograms: 0 });
    await expect(capture.assertBudget({ drawsPerFrame: 4 })).rejects.toThrow(/drawsPerFrame +4 +5 +FAIL/);
    await expect(capture.check({ draws: 4 } as never)).rejects.toThrow('Did you mean “drawsPerFrame”?');

    await capture.save(scratch('run.hitchscope'));
    await capture.saveReport(scratch('run.html'));
    for (const name of ['run.hitchscope', 'run.html']) {
      const read = await api.readCapture(scratch(name));
      expect(read.report({ hasUrlDetails: true })).toEqual(report);
      expect(api.compare(capture, read).programs).toEqual({ added: [], removed: [] });
    }
    expect(JSON.stringify(report)).not.toContain('SECRET');
    expect(capture.report({ hasUrlDetails: true }).documents[0]!.url).toContain('SECRET');

    await page.reload();
    const ping = `performance.dispatchEvent(new CustomEvent('hitchscope:command', { detail: 'ping', cancelable: true }))`;
    expect(await page.evaluate(`[${ping}, /Android/.test(navigator.userAgent)]`)).toEqual([true, false]);
    await expect((await api.startRecording(page)).stop()).rejects.toThrow('after startRecording');
    await page.close();
  });

  test('a cross-site frame, and the workers and nested workers within it, are recorded exactly', async () => {
    const page = await browser.newPage();
    const recording = await api.startRecording(page);
    await page.goto(`${server.origin}/raw/draws.html?count=7`);
    const otherSite = server.origin.replace('127.0.0.1', 'localhost');
    for (const path of ['raw/draws.html?count=11', 'workers/index.html?kinds=module,nested']) {
      await page.evaluate(`new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src: '${otherSite}/${path}', onload })))`);
    }
    const frame = page.frames().find((each: any) => each.url().includes('workers'));
    await frame.evaluate('ask({ type: "play", frames: 10 })');
    const { contexts } = (await recording.stop()).report();
    expect(contexts.map(({ realm, draws }) => `${realm} ${draws}`).sort()).toEqual([
      'frame 11',
      'page 7',
      'worker 20',
      'worker 30',
    ]);
    await page.close();
  });

  test('a page that is closed under the test keeps what it sent, and fails its budget', async () => {
    const page = await browser.newPage();
    const recording = await api.startRecording(page);
    await page.goto(`${server.origin}/raw/draws.html?count=2`);
    await page.evaluate('dispatchEvent(new Event("beforeunload")); sleep(100)');
    await page.close();
    const { results } = await (await recording.stop()).check({ programs: 1 });
    expect(results).toMatchObject([
      { measured: 1, verdict: 'unknown', reason: expect.stringContaining('closed') },
    ]);
  });
});

const CONSUMER = `
import { type Budget, compare, formatComparison, readCapture, startRecording } from 'hitchscope';
export async function run(page: Page): Promise<string> {
  const capture = await (await startRecording(page, { tier: 'low' })).stop();
  const budget: Budget = { drawsPerFrame: capture.report().contexts[0]!.draws };
  // @ts-expect-error
  await capture.check({ drawPerFrame: 1 });
  // @ts-expect-error
  const realm: number = capture.report().contexts[0]!.realm;
  // @ts-expect-error
  await startRecording({});
  await capture.assertBudget(budget);
  return formatComparison(compare(await readCapture('before.hitchscope'), capture), 'md');
}`;

test.each([
  ['puppeteer-core', 'nodenext'],
  ['playwright-core', 'preserve'],
])('the types compile and the module loads for a user who has only %s', async (driver, module) => {
  const root = scratch(driver);
  const others = Object.keys(packageJson.dependencies).filter((name) => !name.includes('puppeteer'));
  for (const name of [...others, driver, '@types/node']) {
    mkdirSync(dirname(`${root}/node_modules/${name}`), { recursive: true });
    symlinkSync(resolve('node_modules', name), `${root}/node_modules/${name}`);
  }
  for (const path of ['package.json', 'dist/node'])
    cpSync(path, `${root}/node_modules/hitchscope/${path}`, { recursive: true });
  writeFileSync(`${root}/use.mts`, `import type { Page } from '${driver}';${CONSUMER}`);
  const compilerOptions = {
    strict: true,
    skipLibCheck: false,
    noEmit: true,
    module,
    target: 'es2022',
    types: ['node'],
  };
  writeFileSync(`${root}/tsconfig.json`, JSON.stringify({ compilerOptions, files: ['use.mts'] }));
  expect(await runNode(['node_modules/typescript/bin/tsc', '-p', root])).toMatchObject({
    code: 0,
    stdout: '',
  });
  // Playwright's runner turns a test's imports into this unless the project is of type "module".
  const loaded = await runNode(['-p', 'typeof require("hitchscope").startRecording'], { cwd: root });
  expect(loaded).toMatchObject({ code: 0, stdout: 'function\n' });
});
