/** Memory over long recordings, in the real extension and the real DevTools. */
import assert from 'node:assert/strict';
import { formatCount } from '../../src/analysis/wording.ts';
import { type ExtensionBrowser, textsOf } from '../../test/support/panel.ts';
import { LongStream } from '../support/long-stream.ts';
import {
  backgroundHeapMb,
  deliver,
  heapMb,
  inspectEmptyPage,
  sendBatches,
  sessionOf,
  showTab,
  VIEW_IDS,
  waitForNumber,
  waitForSimulator,
  waitForTotal,
  withRealPanel,
} from '../support/real-panel.ts';
import type { Row, Section } from '../support/section.ts';
import { panelMemoryRow, soakPage } from '../support/soak-page.ts';

const HITCH_COUNT = '[data-tab="hitches"] .count';

async function soakStream(extension: ExtensionBrowser, origin: string, hours: number): Promise<Row[]> {
  const inspected = await inspectEmptyPage(extension, origin);
  const { panel } = inspected;
  const stream = new LongStream(Date.now());
  const { sent } = stream;
  await deliver(inspected, stream, hours * 60);
  await waitForTotal(panel, 'links', sent.links);
  await waitForNumber(panel, '[data-frames]', sent.frames);
  await waitForNumber(panel, HITCH_COUNT, sent.hitchFrameNumbers.length);
  await showTab(panel, 'findings');
  const compiles = `${formatCount(sent.compileHitches)} hitches from shaders`;
  assert.ok((await textsOf(panel, '.overview')).join().includes(compiles), `No finding of ${compiles}.`);
  const title = `${hours} h stream`;
  const rows: Row[] = [
    {
      measure: `${title}: all there`,
      value: `${formatCount(sent.frames)} frames, ${formatCount(sent.hitchFrameNumbers.length)} hitches, ${sent.links} compiles`,
    },
    panelMemoryRow(`${title}: the panel on its Overview`, await heapMb(sessionOf(panel))),
    { measure: `${title}: the background`, value: `${(await backgroundHeapMb(extension)).toFixed(0)} MB` },
  ];

  for (const id of ['log', ...VIEW_IDS]) await showTab(panel, id);
  await waitForSimulator(panel);
  rows.push(panelMemoryRow(`${title}: the panel after every view`, await heapMb(sessionOf(panel))));

  await showTab(panel, 'overview');
  await showTab(panel, 'statistics');
  await extension.stopBackground();
  const stoppedAtMs = performance.now();
  const sinceStop = (): string => `${((performance.now() - stoppedAtMs) / 1000).toFixed(1)} s`;
  // Long enough to hold one more hitch.
  await sendBatches(inspected, stream.batches(0.25));
  await waitForTotal(panel, 'draws', sent.draws);
  rows.push({ measure: `${title}: from a stop of the background to new frames`, value: sinceStop() });
  const ticking = setInterval(() => void sendBatches(inspected, [stream.next()]).catch(() => {}), 2000);
  const hitchCount = sent.hitchFrameNumbers.length;
  await waitForNumber(panel, HITCH_COUNT, hitchCount).finally(() => clearInterval(ticking));
  rows.push({ measure: `${title}: from that stop to new hitches`, value: sinceStop() });
  return rows;
}

export const soak: Section = async ({ quick }) => [
  ...(await withRealPanel((extension, origin) => soakStream(extension, origin, quick ? 1 : 8))),
  ...(await withRealPanel((extension, origin) => soakPage(extension, origin, quick ? 1 : 30))),
];
