import { randomUUID } from 'node:crypto';
import type { Page } from 'puppeteer-core';
import { contextIdOf, inBrowserWindow, openChannel } from './bidi.ts';
import {
  debuggerScript,
  EVALUATE_IN_WORKERS,
  START_WATCHING,
  STOP_WATCHING,
  type WorkerMessage,
} from './worker-scripts.ts';

export interface WorkerTap {
  /** Resolves once every worker has run it, or ended. */
  evaluate(source: string): Promise<void>;
  stop(): Promise<void>;
}

/** Runs `recorderSource` before the first script of every worker that the page's tab starts from now on. */
export async function tapWorkers(
  page: Page,
  recorderSource: string,
  onBatch: (batchJson: string) => void,
  signal: AbortSignal,
): Promise<WorkerTap> {
  const browser = page.browser();
  const name = `hitchscope-${randomUUID()}`;
  /** For each running worker, what waits for its answers, oldest first. */
  const waiters = new Map<string, (() => void)[]>();

  function take(json: string): void {
    const message = JSON.parse(json) as WorkerMessage;
    const queue = waiters.get(message.workerId) ?? [];
    switch (message.type) {
      case 'batch':
        return onBatch(message.batchJson);
      case 'started':
        return void waiters.set(message.workerId, queue);
      case 'evaluated':
        return queue.shift()?.();
      case 'closed':
        waiters.delete(message.workerId);
        return queue.forEach((resolve) => resolve());
    }
  }

  const channel = openChannel(browser, take, signal);
  await inBrowserWindow(
    browser,
    START_WATCHING,
    name,
    contextIdOf(page),
    debuggerScript(recorderSource),
    channel,
  );
  return {
    async evaluate(source) {
      const answers = Array.from(
        waiters.values(),
        (queue) => new Promise<void>((resolve) => queue.push(resolve)),
      );
      if (answers.length > 0) await inBrowserWindow(browser, EVALUATE_IN_WORKERS, name, source);
      await Promise.all(answers);
    },
    stop: async () => void (await inBrowserWindow(browser, STOP_WATCHING, name)),
  };
}
