/** Calibrate and Drive the page, pressed in the real panel, on the demo's fill-bound scene. */
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { formatMs } from '../../src/analysis/wording.ts';
import { PIXELS_PER_MEGAPIXEL } from '../../src/tiers/cost-fit.ts';
import { type Inspected, launchWithExtension, textsOf } from '../../test/support/panel.ts';
import { withServer } from '../support/browser.ts';
import type { Row, Section } from '../support/section.ts';

/** Between the tiers' caps of 1, 1.5 and 2. */
const UNCALIBRATED_RATIOS = [1.25, 1.75];
/** At full size. The first is slower than the display at every ratio above; the second keeps up at the low tier. */
const FULL_SIZE_MS = { calibrating: 90, driving: 40 };
const MAX_MISS = 0.15;
const SETTLE_MS = 1000;
const TIMEOUT_MS = 90_000;

async function start(
  { page, panel }: Inspected,
  origin: string,
  task: keyof typeof FULL_SIZE_MS,
): Promise<void> {
  await page.goto(`${origin}/dist/demo/fill-rate/index.html?ms=${FULL_SIZE_MS[task]}`);
  await page.waitForFunction('window.sceneFrame > 40');
  for (const selector of ['[data-tab="simulator"]', '[data-tab="page"]', `[data-task="${task}"]`])
    await (await panel.waitForSelector(selector))!.evaluate((button) => (button as HTMLElement).click());
}

/** By the page's own clock, with no part of Hitchscope in the measuring. */
async function meanFrameMs(page: Page, durationMs: number): Promise<number> {
  return Number(
    await page.evaluate(`(async () => {
      const startMs = await new Promise(requestAnimationFrame);
      for (let frames = 1; ; frames++) {
        const tookMs = (await new Promise(requestAnimationFrame)) - startMs;
        if (tookMs >= ${durationMs}) return tookMs / frames;
      }
    })()`),
  );
}

async function predictions(inspected: Inspected, origin: string, measureMs: number): Promise<Row[]> {
  const { page, panel } = inspected;
  await start(inspected, origin, 'calibrating');
  await panel.waitForSelector('.calibration-fit', { timeout: TIMEOUT_MS });
  const [text = ''] = await textsOf(panel, '.calibration-fit');
  const [fixedMs, msPerMegapixel] = [...text.replaceAll(',', '').matchAll(/([\d.]+) ms/g)].map(([, ms]) =>
    Number(ms),
  );
  const calibrated = (await textsOf(panel, '.calibration td:nth-child(2)')).map(Number);
  const rows: Row[] = [];
  for (const ratio of UNCALIBRATED_RATIOS) {
    assert.ok(!calibrated.includes(ratio), `The pixel ratio ${ratio} was calibrated.`);
    await page.evaluate(`window.devicePixelRatio = ${ratio}`);
    await delay(SETTLE_MS);
    const measuredMs = await meanFrameMs(page, measureMs);
    const pixels = await page.$eval('canvas', ({ width, height }) => width * height);
    const predictedMs = fixedMs! + (msPerMegapixel! * pixels) / PIXELS_PER_MEGAPIXEL;
    const miss = predictedMs / measuredMs - 1;
    rows.push({
      measure: `Frame time at pixel ratio ${ratio}, calibrated at ${calibrated.join(', ')}`,
      value: `${formatMs(predictedMs)} predicted, ${formatMs(measuredMs)} measured (${(miss * 100).toFixed(1)}%)`,
      target: { text: `within ${MAX_MISS * 100}%`, isMet: Math.abs(miss) <= MAX_MISS },
    });
  }
  return rows;
}

async function drive(inspected: Inspected, origin: string, measureMs: number): Promise<Row> {
  const { page, panel } = inspected;
  await start(inspected, origin, 'driving');
  await page.evaluate(`window.widths = [document.querySelector('canvas').width];
    new MutationObserver(([{ target }]) => widths.push(target.width))
      .observe(document.querySelector('canvas'), { attributeFilter: ['width'] })`);
  const beforeMs = await meanFrameMs(page, SETTLE_MS);
  await panel.waitForSelector('.driven-decisions [data-kind="change"]', { timeout: TIMEOUT_MS });
  // Longer than the policy waits between steps, so that a pause between two doesn't pass for the end.
  const readWidths = async (): Promise<number[]> => (await page.evaluate('widths')) as number[];
  const deadlineMs = performance.now() + TIMEOUT_MS;
  let [widths, afterMs, isSettled] = [await readWidths(), NaN, false];
  while (!isSettled && performance.now() < deadlineMs) {
    afterMs = await meanFrameMs(page, 3 * measureMs);
    const latest = await readWidths();
    [isSettled, widths] = [latest.length === widths.length, latest];
  }
  const hasReversed = widths.some((width, index) => width > (widths[index - 1] ?? Infinity));
  return {
    measure: 'The page driven by percentile',
    value: `${widths.join(' → ')} px wide; ${formatMs(beforeMs)} → ${formatMs(afterMs)} a frame`,
    target: { text: 'settles without a reversal', isMet: isSettled && widths.length > 1 && !hasReversed },
  };
}

export const calibration: Section = ({ quick }) =>
  withServer({}, async (origin) => {
    const extension = await launchWithExtension();
    try {
      const inspected = await extension.inspect();
      await inspected.page.setViewport({ width: 520, height: 480, deviceScaleFactor: 2 });
      const measureMs = quick ? 3000 : 5000;
      return [
        ...(await predictions(inspected, origin, measureMs)),
        await drive(inspected, origin, measureMs),
      ];
    } finally {
      await extension.browser.close();
    }
  });
