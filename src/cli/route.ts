import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { Page } from 'puppeteer-core';
import { bareText } from '../capture/url-details.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import { withoutBrowserStack } from './firefox/bidi.ts';
import { startInspection } from './inspect.ts';
import { AFTERMATH_MS, type Recording } from './recording.ts';

export const DEFAULT_DURATION_SECONDS = 10;
/** Rare enough to cost the page nothing. */
const UNTIL_POLL_MS = 100;

export interface RouteOptions {
  duration?: number;
  until?: string;
  scenario?: string;
  inspect?: boolean;
}

/** `inspect` runs the action, if there is one, and inspects the frames that follow its start. */
type Scenario = (page: Page, tools: { inspect: (action?: () => unknown) => Promise<void> }) => unknown;

async function loadScenario(file: string): Promise<Scenario> {
  const module = (await import(pathToFileURL(resolve(file)).href).catch((error: unknown) => {
    throw new UserError(`The scenario ${file} can't be loaded: ${messageOf(error)}`);
  })) as { default?: unknown };
  if (typeof module.default === 'function') return module.default as Scenario;
  throw new UserError(
    `The scenario ${file} must export a function as its default: export default async (page) => { … }`,
  );
}

function truthTest(expression: string): string {
  const source = `(async () => Boolean(await (${expression.replace(/[;\s]+$/, '')}\n)))()`;
  try {
    void new Script(source);
  } catch (error) {
    throw new UserError(`--until is not a JavaScript expression: ${messageOf(error)}`);
  }
  return source;
}

/** What happens on the page between opening it and the end of the recording. */
export class Route {
  readonly #durationMs: number;
  readonly #untilSource: string | undefined;
  readonly #scenario: Scenario | undefined;
  #isInspectionDue: boolean;
  /** An expression may throw until the app has loaded, so this matters only if it never comes true. */
  lastUntilError: string | undefined;

  /** Checks everything that can be checked before a browser starts. */
  static async prepare(options: RouteOptions): Promise<Route> {
    return new Route(
      options,
      options.scenario === undefined ? undefined : await loadScenario(options.scenario),
    );
  }

  constructor({ duration, until, inspect }: RouteOptions, scenario: Scenario | undefined) {
    this.#isInspectionDue = inspect === true;
    this.#durationMs = (duration ?? (scenario || until !== undefined ? 0 : DEFAULT_DURATION_SECONDS)) * 1000;
    this.#untilSource = until === undefined ? undefined : truthTest(until);
    this.#scenario = scenario;
  }

  /** Ends once the scenario, the duration and the condition, whichever were given, are all through. */
  async follow(page: Page, url: string, recording: Recording, signal: AbortSignal): Promise<void> {
    // One image that never arrives would hold up the `load` event for good.
    const response = await page
      .goto(url, { waitUntil: 'domcontentloaded', timeout: 0 })
      .catch((error: unknown) => {
        throw new UserError(`The page did not open: ${bareText(withoutBrowserStack(messageOf(error)))}`);
      });
    if (response && response.status() >= 400)
      console.error(`The server answered with status ${response.status()}.`);
    const inspect = (action?: () => unknown): Promise<void> => this.#inspect(recording, signal, action);
    await Promise.all([delay(this.#durationMs, undefined, { signal }), this.#runScenario(page, inspect)]);
    while (this.#untilSource && !(await this.#isOver(page, this.#untilSource)))
      await delay(UNTIL_POLL_MS, undefined, { signal });
    if (this.#scenario || this.#untilSource) await delay(AFTERMATH_MS, undefined, { signal });
    if (this.#isInspectionDue) await inspect();
  }

  async #inspect(recording: Recording, signal: AbortSignal, action?: () => unknown): Promise<void> {
    this.#isInspectionDue = false;
    const awaitResult = await startInspection(recording, signal);
    await action?.();
    if (await awaitResult()) return;
    const hasWebGl = recording.capture.contexts.some(({ api }) => api !== '2d');
    console.error(
      hasWebGl
        ? 'Nothing was inspected, as the page made no WebGL draw. If it draws on demand, have a scenario call inspect(() => page.click(…)).'
        : 'Nothing was inspected, as the page has no WebGL context. Canvas 2D draws are counted without an inspection.',
    );
  }

  async #runScenario(page: Page, inspect: Parameters<Scenario>[1]['inspect']): Promise<void> {
    try {
      await this.#scenario?.(page, { inspect });
    } catch (error) {
      throw new UserError(`The scenario failed: ${messageOf(error)}`);
    }
  }

  async #isOver(page: Page, source: string): Promise<unknown> {
    this.lastUntilError = undefined;
    return page.evaluate(source).catch((error: unknown) => {
      this.lastUntilError = messageOf(error).split('\n')[0];
      return false;
    });
  }
}
