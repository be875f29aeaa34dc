/** A real page at 30,000 calls a frame with an 8K texture, recorded beside the same page unarmed. */
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { median } from '../../src/analysis/statistics.ts';
import { formatCount } from '../../src/analysis/wording.ts';
import type { ExtensionBrowser } from '../../test/support/panel.ts';
import { assertSeparateProcesses, openWindow } from './browser.ts';
import { backgroundHeapMb, heapMb, sessionOf, showTab, waitForTotal } from './real-panel.ts';
import type { Row } from './section.ts';
import { signed } from './table.ts';

const SAMPLE_COUNT = 30;
const MAX_PAGE_MB = 32;
/** "Flat", with room for code that is optimized late. */
const MAX_GROWTH_MB = 1;
const MAX_PANEL_MB = 300;

export function panelMemoryRow(measure: string, panelMb: number): Row {
  const target = { text: `under ${MAX_PANEL_MB} MB`, isMet: panelMb < MAX_PANEL_MB };
  return { measure, value: `${panelMb.toFixed(0)} MB`, target };
}

export async function soakPage(extension: ExtensionBrowser, origin: string, minutes: number): Promise<Row[]> {
  const url = `${origin}/test/pages/long/`;
  const unarmed = await openWindow(extension.browser);
  const { page, panel } = await extension.inspect(await openWindow(extension.browser));
  await Promise.all([unarmed.goto(url), page.goto(url)]);
  await assertSeparateProcesses([unarmed, page]);
  await showTab(panel, 'statistics');
  const sessions = [await page.createCDPSession(), await unarmed.createCDPSession(), sessionOf(panel)];

  const startMs = performance.now();
  const samples: { addedMb: number; panelMb: number }[] = [];
  while (samples.length < SAMPLE_COUNT) {
    await delay(
      Math.max(0, startMs + ((samples.length + 1) * minutes * 60_000) / SAMPLE_COUNT - performance.now()),
    );
    const [armedMb, unarmedMb, panelMb] = (await Promise.all(sessions.map(heapMb))) as [
      number,
      number,
      number,
    ];
    samples.push({ addedMb: armedMb - unarmedMb, panelMb });
    console.error(
      `Armed ${armedMb.toFixed(2)} MB, unarmed ${unarmedMb.toFixed(2)} MB, panel ${panelMb.toFixed(1)} MB`,
    );
  }

  const tally = (await page.evaluate('(window.isStopped = true), tally')) as Record<string, number>;
  await unarmed.close();
  for (const counter of ['draws', 'textureBinds', 'links'])
    await waitForTotal(panel, counter, tally[counter]!);
  assert.ok(tally['frames']! > 0, 'The page drew nothing.');
  const addedMb = samples.map((sample) => sample.addedMb);
  const fifth = SAMPLE_COUNT / 5;
  const growthMb = median(addedMb.slice(-fifth)) - median(addedMb.slice(fifth, 2 * fifth));
  const mostMb = Math.max(...addedMb);
  const title = `${minutes} min at 30,000 calls a frame`;
  return [
    {
      measure: `${title} (${formatCount(tally['frames']!)} frames): most added to the page`,
      value: `${mostMb.toFixed(1)} MB`,
      target: { text: `under ${MAX_PAGE_MB} MB`, isMet: mostMb < MAX_PAGE_MB },
    },
    {
      measure: `${title}: its growth from the second fifth to the last`,
      value: `${signed(growthMb, 2)} MB`,
      target: { text: `flat (under ${MAX_GROWTH_MB} MB)`, isMet: growthMb < MAX_GROWTH_MB },
    },
    panelMemoryRow(`${title}: the panel at its most`, Math.max(...samples.map(({ panelMb }) => panelMb))),
    {
      measure: `${title}: the background at the end`,
      value: `${(await backgroundHeapMb(extension)).toFixed(0)} MB`,
    },
  ];
}
