/** Whether a flood of large programs holds up the real panel. Its tasks are timed in a trace of the browser. */
import assert from 'node:assert/strict';
import type { Frame } from 'puppeteer-core';
import { formatCount } from '../../src/analysis/wording.ts';
import { type Inspected, launchWithExtension } from '../../test/support/panel.ts';
import { withServer } from '../support/browser.ts';
import type { Row, Section } from '../support/section.ts';
import { traceDuring } from '../support/trace.ts';

const PROGRAM_CHARS = 100_000;
const LIMIT_MS = 50;
/** The page waits for the panel after each, so that no batch is dropped on a slow machine. */
const PROGRAMS_PER_ROUND = 100;
const PANEL_MARK = 'this is the panel';

function until(panel: Frame, condition: string): Promise<unknown> {
  return panel.waitForFunction(condition, { polling: 100, timeout: 60_000 });
}

async function click(panel: Frame, selector: string, thenShown = 'main'): Promise<void> {
  await panel.$eval(selector, (element) => (element as HTMLElement).click());
  await until(panel, `document.querySelector('${thenShown}')`);
  await panel.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
}

/** CPU time decides: on few cores, elapsed time also holds the turns of the page and the background. */
async function longestTask(
  { page, panel }: Inspected,
  measure: string,
  work: () => Promise<void>,
): Promise<Row> {
  const events = await traceDuring(page, ['toplevel', 'blink.user_timing'], async () => {
    await panel.evaluate(`void performance.mark('${PANEL_MARK}')`);
    await work();
  });
  const mark = events.find(({ name }) => name === PANEL_MARK);
  const tasks = events.filter(({ pid, tid, tdur }) => pid === mark?.pid && tid === mark.tid && tdur);
  assert.ok(tasks.length > 0, 'The trace has no task of the panel.');
  const longestMs = (clock: 'dur' | 'tdur'): number =>
    tasks.reduce((longest, task) => Math.max(longest, task[clock] ?? 0), 0) / 1000;
  return {
    measure: `longest task ${measure}`,
    value: `${longestMs('tdur').toFixed(1)} ms of CPU (${longestMs('dur').toFixed(1)} ms elapsed)`,
    target: { text: `at most ${LIMIT_MS} ms`, isMet: longestMs('tdur') <= LIMIT_MS },
  };
}

async function measure(inspected: Inspected, origin: string, count: number): Promise<Row[]> {
  const { page, panel } = inspected;
  await page.goto(`${origin}/bench/pages/shader-flood.html`);
  await page.evaluate('flood(0, 0)');
  await click(panel, '[data-tab="shaders"]', '.program-row');
  return [
    await longestTask(inspected, `as ${formatCount(count)} programs of 100 kB arrive`, async () => {
      for (let done = PROGRAMS_PER_ROUND; done <= count; done += PROGRAMS_PER_ROUND) {
        await page.evaluate(`flood(${done - PROGRAMS_PER_ROUND}, ${done}, ${count}, ${PROGRAM_CHARS})`);
        await until(
          panel,
          `document.querySelector('[data-tab="programs"] .count').textContent > ${done - PROGRAMS_PER_ROUND}`,
        );
      }
      await until(panel, `document.querySelector('[data-tab="programs"] .count').textContent > ${count}`);
    }),
    await longestTask(inspected, 'sorting, diffing and showing sources', async () => {
      await click(panel, 'button[data-column="differences"]');
      await click(panel, 'button[data-column="number"]');
      await click(panel, 'button[data-column="number"]');
      await panel.$eval('.split-list .scroller', (list) =>
        list.dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' })),
      );
      await click(panel, '[data-tab="diff"]', '[data-mark="added"]');
      assert.match(
        await panel.$eval('.split-details', ({ textContent }) => textContent ?? ''),
        /: \d{3} lines added/,
      );
      await click(panel, '[data-index="1"] .program-row', '[data-mark="added"]');
      await click(panel, '[data-tab="fragment"]', '[data-token]');
    }),
    await longestTask(inspected, 'in the analyser and the findings', async () => {
      await click(panel, '[data-tab="families"]', '.options');
      await click(panel, '[data-tab="overview"]', '[data-finding]');
    }),
    await longestTask(inspected, 'exporting the warm-up script and its list', async () => {
      await click(panel, '[data-tab="shaders"]', '[data-tab="warmup"]');
      await click(panel, '[data-tab="warmup"]', '.warmup-actions');
      // The files are measured instead of saved.
      await panel.evaluate(`window.fileBytes = [];
        URL.createObjectURL = ({ size }) => void fileBytes.push(size);
        HTMLAnchorElement.prototype.click = () => {}`);
      for (const [index, title] of ['Save one', 'Save the pipeline list'].entries()) {
        await click(panel, `button[title^="${title}"]`);
        await until(panel, `fileBytes[${index}] > ${count * PROGRAM_CHARS}`);
      }
    }),
  ];
}

export const shaders: Section = ({ quick }) =>
  withServer({}, async (origin) => {
    const extension = await launchWithExtension();
    try {
      return await measure(await extension.inspect(), origin, quick ? 400 : 2000);
    } finally {
      await extension.browser.close();
    }
  });
