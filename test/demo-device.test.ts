import { afterAll, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { CONTROLLERS } from '../demo/fill-rate/controllers.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { startRecording } from '../src/cli/recording.ts';
import { serveFolder } from '../src/cli/serve.ts';
import { buildReport } from '../src/report/report.ts';
import { builtInProfile } from '../src/tiers/profiles.ts';
import { Reversals } from '../src/tiers/reversals.ts';
import { Vsync } from '../src/tiers/vsync.ts';
import {
  countDifferentPixels,
  DEMO_FOLDER,
  readPicture,
  toleranceFor,
  waitForFrames,
} from './support/demo-scenes.ts';

const [browser, server] = await Promise.all([launchBrowser({}), serveFolder(DEMO_FOLDER)]);
afterAll(async () => {
  await browser.close();
  server.close();
});

async function recordFallback(profileName: string) {
  const page = await browser.newPage();
  const profile =
    profileName === 'low, WebGL 1'
      ? { ...builtInProfile('low')!, webgl: 1 as const }
      : builtInProfile(profileName);
  const recording = await startRecording(page, undefined, { profile });
  await page.goto(`${server.origin}/fallback/index.html?still=1`);
  await waitForFrames(page, 3);
  const picture = await readPicture(page);
  const said = await page.$$eval('#back-end strong, #tier strong', (all) =>
    all.map(({ textContent }) => textContent),
  );
  await recording.finish();
  await page.close();
  const { contexts, device } = buildReport(recording.capture, DEFAULT_THRESHOLDS);
  const apis = contexts.filter(({ framesDrawn }) => framesDrawn > 0).map(({ api }) => api);
  return { picture, said, apis, device: device! };
}

test.each([
  ['mali-400', 'webgl'],
  ['no-webgl', 'webgl2'],
])('under %s, a page that asks only for %s is advised Canvas 2D', async (name, api) => {
  const page = await browser.newPage();
  const recording = await startRecording(page, undefined, { profile: builtInProfile(name) });
  await page.goto(`${server.origin}/index.html`);
  await page.evaluate(`void document.createElement('canvas').getContext('${api}')`);
  await recording.finish();
  await page.close();
  expect(buildReport(recording.capture, DEFAULT_THRESHOLDS).device?.backEnd.choice).toBe('2d');
});

const lowTierPictures: Uint8Array[] = [];

test.each([
  ['high', 'webgl2', 'high'],
  ['medium', 'webgl2', 'medium'],
  ['low', 'webgl2', 'low'],
  ['low, WebGL 1', 'webgl', 'low'],
  ['mali-400', '2d', 'low'],
  ['no-webgl', '2d', 'low'],
])(
  'under %s the Fallback scene draws with %s at the %s tier, as the report says it should',
  async (name, api, tier) => {
    const { picture, said, apis, device } = await recordFallback(name);
    expect(apis).toEqual([api]);
    expect(said[1]).toContain(`${tier} tier`);
    expect(device).toMatchObject({
      backEnd: { choice: api },
      startingTier: { choice: tier },
      assumptions: [],
    });
    expect(device.reads.map(({ signal }) => signal)).toEqual(
      expect.arrayContaining(['cores', 'memoryGb', 'saveData']),
    );
    expect(device.reads.map(({ signal }) => signal)).not.toContain('userAgent');
    if (tier !== 'low') return;
    // Every back end draws the same fish.
    lowTierPictures.push(picture);
    expect(new Set(picture).size).toBeGreaterThan(100);
    expect(
      countDifferentPixels(lowTierPictures[0]!, picture, toleranceFor({ id: 'sprites' }, 'canvas2d').levels),
    ).toBe(0);
  },
);

test.each([
  ['naive', true],
  ['steady', false],
] as const)('at 40 ms a full frame, the %s controller hunts: %s', (name, isHunting) => {
  const [controller, vsync, reversals] = [CONTROLLERS[name].create(), new Vsync(60), new Reversals()];
  const scales = new Set<number>();
  for (let nowMs = 0, scale = 1; nowMs < 30_000;) {
    const frameMs = vsync.intervalMs(40 * scale ** 2);
    const next = controller(frameMs);
    nowMs += frameMs;
    if (next !== scale) reversals.add(nowMs, next > scale);
    scales.add((scale = next));
  }
  expect([...scales]).toEqual([1, 0.75, 0.5]);
  expect(reversals.isHunting).toBe(isHunting);
});
