/** How quick the real panel is with an hour of frames in it. */
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { CDPSession, Frame } from 'puppeteer-core';
import { median } from '../../src/analysis/statistics.ts';
import { BATCH_INTERVAL_MS } from '../../src/content/page-events.ts';
import type { Inspected } from '../../test/support/panel.ts';
import { LongStream } from '../support/long-stream.ts';
import {
  deliver,
  inspectEmptyPage,
  sendBatches,
  sessionOf,
  showTab,
  VIEW_IDS,
  waitForSimulator,
  waitForTotal,
  withRealPanel,
} from '../support/real-panel.ts';
import type { Row, Section } from '../support/section.ts';
import { percent } from '../support/table.ts';

const PANE_IDS = ['findings', 'hitches', 'log', 'statistics'];
const MAX_OPENING_MS = 100;
const MAX_CORE_SHARE = 0.05;
const FRAME_MS = 1000 / 60;
const ZOOM_STEPS = 40;

/** CPU time of the panel's main thread, which other work on the machine barely changes. */
async function threadMsOf(session: CDPSession, work: () => Promise<unknown>): Promise<number> {
  const read = async (): Promise<number> =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')!.value;
  const startSeconds = await read();
  await work();
  return ((await read()) - startSeconds) * 1000;
}

/** Until what was asked for has been laid out and painted. Some views draw once they know their size. */
function painted(panel: Frame): Promise<unknown> {
  return panel.evaluate(
    'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))',
  );
}

async function tabRows(
  inspected: Inspected,
  stream: LongStream,
  id: string,
  batchCount: number,
): Promise<Row[]> {
  const { panel } = inspected;
  const session = sessionOf(panel);
  const tab = `document.querySelector('[data-tab="${id}"]')`;
  await painted(panel);
  const openingMs = await threadMsOf(session, () =>
    Promise.all([panel.evaluate(`${tab}.click()`), painted(panel)]),
  );
  assert.equal(await panel.evaluate(`${tab}.ariaSelected`), 'true');
  if (id === 'simulator') await waitForSimulator(panel);
  const play = async (count: number): Promise<void> => {
    for (let batch = 0; batch < count; batch++)
      await Promise.all([sendBatches(inspected, [stream.next()]), delay(BATCH_INTERVAL_MS)]);
  };
  // What a view reads in slices after it has opened is no part of its steady cost.
  await play(batchCount / 4);
  const batchMs = (await threadMsOf(session, () => play(batchCount))) / batchCount;
  const share = batchMs / BATCH_INTERVAL_MS;
  return [
    {
      measure: `${id}: opening`,
      value: `${openingMs.toFixed(0)} ms`,
      target: { text: `under ${MAX_OPENING_MS} ms`, isMet: openingMs < MAX_OPENING_MS },
    },
    {
      measure: `${id}: while recording`,
      value: `${percent(share)} of a core (${batchMs.toFixed(1)} ms a batch)`,
      target: { text: `under ${percent(MAX_CORE_SHARE, 0)}`, isMet: share < MAX_CORE_SHARE },
    },
  ];
}

/** From the whole hour down to a few seconds and back, a step a frame. */
async function zoomRow(panel: Frame): Promise<Row> {
  const press = (key: string): Promise<unknown> =>
    panel.evaluate(`new Promise((done) => {
      document.querySelector('.chart-surface').dispatchEvent(new KeyboardEvent('keydown', { key: '${key}' }));
      requestAnimationFrame(() => setTimeout(done));
    })`);
  const markCount = (): Promise<number> => panel.$$eval('.hitch-marks button', ({ length }) => length);
  await press('f');
  const marksInAll = await markCount();
  const timesMs: number[] = [];
  for (let step = 0; step < ZOOM_STEPS; step++) {
    if (step === ZOOM_STEPS / 2) assert.ok((await markCount()) < marksInAll, 'The chart did not zoom.');
    timesMs.push(await threadMsOf(sessionOf(panel), () => press(step < ZOOM_STEPS / 2 ? 'w' : 's')));
  }
  const slowMs = timesMs.toSorted((a, b) => a - b)[Math.floor(0.9 * ZOOM_STEPS)]!;
  return {
    measure: 'zooming: a step, median and 90th percentile',
    value: `${median(timesMs).toFixed(1)} ms, ${slowMs.toFixed(1)} ms`,
    target: { text: '60 fps', isMet: slowMs < FRAME_MS },
  };
}

export const panel: Section = ({ quick }) =>
  withRealPanel(async (extension, origin) => {
    const inspected = await inspectEmptyPage(extension, origin);
    const stream = new LongStream(Date.now());
    await deliver(inspected, stream, 60);
    await sessionOf(inspected.panel).send('Performance.enable');
    const rows: Row[] = [];
    for (const id of [...VIEW_IDS, 'overview', ...PANE_IDS])
      rows.push(...(await tabRows(inspected, stream, id, quick ? 4 : 20)));
    await showTab(inspected.panel, 'statistics');
    await waitForTotal(inspected.panel, 'draws', stream.sent.draws);
    return [...rows, await zoomRow(inspected.panel)];
  });
