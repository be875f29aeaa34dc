/** Runs a page of test/pages/engines in turns, through bench/pages/turn-gate.js. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Page } from 'puppeteer-core';
import { projectPath } from './browser.ts';

export interface Turn {
  frames: number;
  elapsedMs: number;
  /** CPU time of the page's main thread, in every kind of task. */
  threadMs: number;
}

export interface GatedScene {
  page: Page;
  /** Only the frames after the lead-in are counted. */
  runTurn(leadInMs: number, timedMs: number): Promise<Turn>;
  /** Evaluates an expression once the last turn's last frame has run. */
  readStopped<Result>(expression: string): Promise<Result>;
}

export async function gateScene(page: Page): Promise<GatedScene> {
  await page.waitForFunction('window.sceneFrame > 0', { polling: 50 });
  await page.evaluate(await readFile(projectPath('bench/pages/turn-gate.js'), 'utf8'));
  const session = await page.createCDPSession();
  const threadMsByStamp = new Map<string, number>();
  session.on('Performance.metrics', ({ title, metrics }) => {
    threadMsByStamp.set(title, metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000);
  });
  // ThreadTime is CPU time in either time domain, and `threadTicks` would add system calls to every task.
  await session.send('Performance.enable');
  return {
    page,
    async runTurn(leadInMs, timedMs) {
      threadMsByStamp.clear();
      // A session keeps its messages in order, so the reply comes after both stamps.
      const { result } = await session.send('Runtime.evaluate', {
        expression: `runTurn(${leadInMs}, ${timedMs})`,
        awaitPromise: true,
        returnByValue: true,
      });
      const threadMs = threadMsByStamp.get('end')! - threadMsByStamp.get('start')!;
      assert.ok(threadMs > 0, 'The browser reported no thread time.');
      return { ...result.value, threadMs };
    },
    readStopped: async <Result>(expression: string) =>
      (await page.evaluate(`whenStopped().then(() => (${expression}))`)) as Result,
  };
}
