import { expect, test } from 'vitest';
import { frameTotal } from '../src/analysis/frame-length.ts';
import type { Capture } from '../src/capture/capture.ts';
import type { Report } from '../src/report/report-types.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder();

function drawingFrames(capture: Capture) {
  return capture.documents[0]!.frames.filter((frame) => frameTotal(frame, 'draws') > 0);
}

function hitchesAt(report: Report, atMs: number) {
  return report.hitches.filter(({ startMs, durationMs }) => startMs < atMs && atMs < startMs + durationMs);
}

/** Each calls `step` once a frame until it returns false. */
const LOOPS = {
  'a frame callback': `(step) => requestAnimationFrame(function loop() { if (step()) requestAnimationFrame(loop); })`,
  'awaited frames': `async (step) => { do { await nextFrame(); await null; } while (step()); }`,
  'a timer': `(step) => setTimeout(function loop() { if (step()) setTimeout(loop, 16); })`,
  'a timer that asks for a frame': `(step) => (function loop() { if (step()) setTimeout(() => requestAnimationFrame(loop), 5); })()`,
  'a callback that draws in a task': `(step) => (function loop() { requestAnimationFrame(() => setTimeout(() => step() && loop())); })()`,
  messages: `(step) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { block(10); if (step()) port2.postMessage(0); };
    port2.postMessage(0);
  }`,
};

test.each(Object.entries(LOOPS))(
  'a loop on %s has its frames, and its slow script is a hitch',
  async (_name, loop) => {
    const { capture, report, result } = await record('raw/blank.html', (page) =>
      page.evaluate(`new Promise((resolve) => {
      const { draw } = makeScene();
      let frame = 0;
      let blockedAtMs;
      (${loop})(() => {
        draw(3);
        if (++frame === 80) { blockedAtMs = performance.now(); block(400); }
        return frame < 90 || void resolve(blockedAtMs);
      });
    })`),
    );
    const drawCounts = drawingFrames(capture).map((frame) => frameTotal(frame, 'draws'));
    expect(report.contexts[0]!.draws).toBe(270);
    // Turns of a loop that the browser was too busy to show are one frame.
    expect(drawCounts.filter((count) => count % 3 !== 0)).toEqual([]);
    expect(drawCounts.filter((count) => count === 3).length).toBeGreaterThan(60);
    expect(hitchesAt(report, (result as number) + 200)).toMatchObject([
      { cause: 'script', basis: 'measured' },
    ]);
  },
);

test('two callbacks in one refresh are one frame, with a draw from a task between frames', async () => {
  const { capture } = await record('raw/blank.html', (page) =>
    page.evaluate(async () => {
      const { draw } = makeScene();
      await Promise.all([
        playFrames(20, () => draw(1)),
        playFrames(20, (frame) => (draw(2), frame === 5 && setTimeout(() => draw(10)))),
      ]);
    }),
  );
  const drawCounts = drawingFrames(capture).map((frame) => frameTotal(frame, 'draws'));
  expect(drawCounts.toSorted((a, b) => a - b)).toEqual([...Array(19).fill(3), 13]);
});

test('a WebXR session sets the pace while it runs, and the window again after it', async () => {
  const { capture, report, result } = await record('raw/blank.html', (page) =>
    page.evaluate(async () => {
      const { gl, draw } = makeScene();
      const session = await (navigator as any).xr.requestSession('inline');
      session.updateRenderState({ baseLayer: new (window as any).XRWebGLLayer(session, gl) });
      let blockedAtMs = 0;
      const loop = async (onFrame: (frame: number) => void) => {
        for (let frame = 0; frame < 90; frame++) {
          await new Promise((resolve) => session.requestAnimationFrame(resolve));
          onFrame(frame);
        }
      };
      await Promise.all([
        // The slow script comes before the frame's first WebGL call.
        loop((frame) => (frame === 80 && ((blockedAtMs = performance.now()), block(400)), draw(1))),
        loop(() => draw(2)),
      ]);
      // Without a device, Chromium never settles this promise.
      void session.end();
      const idAfterEnd = session.requestAnimationFrame(() => {});
      await playFrames(10, () => draw(5));
      return { blockedAtMs, idAfterEnd };
    }),
  );
  const frames = drawingFrames(capture);
  expect(frames.map((frame) => frameTotal(frame, 'draws'))).toEqual([
    ...Array(90).fill(3),
    ...Array(10).fill(5),
  ]);
  expect(frames[80]!.scriptMs).toBeGreaterThan(399);
  expect(hitchesAt(report, result.blockedAtMs + 200)).toMatchObject([{ cause: 'script', basis: 'measured' }]);
  expect(result.idAfterEnd).toBe(0);
});

test('a page that cancels every frame request up to its latest keeps its frames', async () => {
  const { capture } = await record('raw/blank.html', (page) =>
    page.evaluate(async () => {
      const { draw } = makeScene();
      await playFrames(2, () => draw(1));
      await sleep(0);
      for (let id = requestAnimationFrame(() => {}) + 10; id > 0; id--) cancelAnimationFrame(id);
      await Promise.all([playFrames(5, () => draw(1)), playFrames(5, () => draw(2))]);
    }),
  );
  expect(drawingFrames(capture).map((frame) => frameTotal(frame, 'draws'))).toEqual([1, 1, 3, 3, 3, 3, 3]);
});

test('a page that only ever draws once per click has a frame for each, and no hitches', async () => {
  const { capture, report } = await record('raw/blank.html', async (page) => {
    await page.evaluate(() => {
      const { draw } = makeScene();
      addEventListener('click', () => draw(2));
    });
    for (let click = 0; click < 4; click++) {
      await page.evaluate(() => sleep(250).then(() => playFrames(1, () => {})));
      await page.mouse.click(5, 5);
    }
  });
  expect(drawingFrames(capture).map((frame) => frameTotal(frame, 'draws'))).toEqual([2, 2, 2, 2]);
  expect(report.hitches).toEqual([]);
});

test('a page that draws on demand has frames, and its pauses are no hitches', async () => {
  const { capture, report, result } = await record('raw/blank.html', (page) =>
    page.evaluate(async () => {
      const { draw } = makeScene();
      await playFrames(70, () => draw());
      const pausesAtMs = [];
      for (let click = 0; click < 4; click++) {
        await sleep(200);
        pausesAtMs.push(performance.now());
        // Slow script while no frame is wanted holds nothing up.
        block(click % 2 ? 200 : 0);
        await sleep(200);
        if (click < 2) draw(5);
        else requestAnimationFrame(() => draw(5));
      }
      await sleep(200);
      return pausesAtMs;
    }),
  );
  expect(drawingFrames(capture).filter((frame) => frameTotal(frame, 'draws') === 5)).toHaveLength(4);
  expect(result.flatMap((atMs) => hitchesAt(report, atMs + 100))).toEqual([]);
});

test('on demand, slow script before the first WebGL call belongs to the frame', async () => {
  const { report, result } = await record('raw/blank.html', async (page) => {
    // The browser reports only the page's own scripts as long, not evaluated ones.
    await page.addScriptTag({ content: 'function slowHandler(draw) { block(300); draw(); }' });
    return page.evaluate(`(async () => {
      const { draw } = makeScene();
      await playFrames(70, () => draw());
      await sleep(600);
      const startMs = performance.now();
      setTimeout(slowHandler, 0, draw);
      return sleep(1000).then(() => startMs);
    })()`);
  });
  expect(hitchesAt(report, (result as number) + 150)).toMatchObject([{ cause: 'script' }]);
});

test('time in a hidden tab is no hitch', async () => {
  const { capture, report, result } = await record('raw/loop.html', async (page) => {
    await page.waitForFunction('drawCount > 70');
    const cover = await page.browser().newPage();
    await page.waitForFunction('document.hidden', { polling: 50 });
    const hiddenAtMs = await page.evaluate(() => sleep(500).then(() => performance.now() - 250));
    await cover.close();
    await page.bringToFront();
    await page.evaluate(() => playFrames(5, () => {}));
    return hiddenAtMs;
  });
  expect(capture.documents[0]!.frames.filter(({ intervalMs }) => intervalMs > 500)).toMatchObject([
    { isSuspended: true },
  ]);
  expect(hitchesAt(report, result)).toEqual([]);
});

test('time that a cross-site frame spends scrolled out of sight is no hitch', async () => {
  const { capture, report, result } = await record('raw/blank.html', async (page) => {
    await page.evaluate(() => {
      const src = location.href.replace('127.0.0.1', 'localhost').replace('blank', 'loop');
      document.body.append(Object.assign(document.createElement('iframe'), { src }));
      document.body.style.height = '20000px';
    });
    const frame = await page.waitForFrame((candidate) => candidate.url().includes('loop'));
    await frame.waitForFunction('window.drawCount > 70');
    const awayAtMs = await page.evaluate(async () => {
      scrollTo(0, 15_000);
      await sleep(1500);
      scrollTo(0, 0);
      return performance.now() - 400;
    });
    await frame.evaluate(() => playFrames(5, () => {}));
    return awayAtMs;
  });
  expect(capture.documents[1]!.frames.some(({ intervalMs }) => intervalMs > 500)).toBe(true);
  expect(hitchesAt(report, result)).toEqual([]);
});
