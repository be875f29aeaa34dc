import { expect, test } from 'vitest';
import { appControllerOf } from '../src/tiers/app-controller.ts';
import { traceOf } from '../src/tiers/capture-trace.ts';
import { defaultSetup, Simulation } from '../src/tiers/simulation.ts';
import { warningsOf } from '../src/tiers/warnings.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder();

test('counts a page’s steps of render scale, and not its window’s resizes', async () => {
  const { capture, report } = await record('simulator/index.html', async (page) => {
    await page.evaluate('hunt([0.5, 1, 0.75, 1])');
    for (const width of [400, 200, 320]) {
      await page.setViewport({ width, height: 300 });
      await page.waitForFunction(`document.querySelector('canvas').width === ${width}`);
      await page.evaluate('play(3)');
    }
  });
  const { steps } = appControllerOf(capture.contexts[0]!);
  expect(steps.map(({ scale }) => scale)).toEqual([0.5, 1, 0.75, 1]);
  expect(report.findings.find(({ id }) => id === 'scale-hunting')).toMatchObject({
    title: expect.stringContaining('3 reversals in 4 changes'),
    fix: expect.stringMatching(/the `[\w-]+` policy makes \d+ changes? and no reversal/),
  });
});

test('warns that a policy takes a page that draws on demand for a slow one', async () => {
  const { capture } = await record('simulator/index.html', (page) => page.evaluate('drawOnDemand(13)'));
  const run = new Simulation(traceOf(capture.contexts[0]!), defaultSetup('slow-streak')).advance();
  expect(run.tier).toBe('medium');
  expect(warningsOf(run).map(({ id }) => id)).toEqual(['on-demand']);
});
