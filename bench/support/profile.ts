/** Shows where an armed page spends its time, beside an unarmed one. It runs apart from the timed turns. */
import type { Page, Protocol } from 'puppeteer-core';
import { sum } from '../../src/analysis/statistics.ts';
import { placeOf } from './script-places.ts';
import { formatColumns, signed } from './table.ts';
import { traceDuring, type TraceEvent } from './trace.ts';

const SAMPLING_INTERVAL_US = 200;
const TOP_COUNT = 20;
const TASK_CATEGORIES = ['toplevel', 'devtools.timeline', 'v8', 'gpu', 'extensions', 'blink.user_timing'];
const THREAD_MARK = 'profiled thread';

export interface Profiled {
  page: Page;
  /** Draws for a while, and resolves to the number of frames. */
  run(): Promise<number>;
}

/** Microseconds a frame, by label. */
type SelfTimes = Map<string, number>;

function addTime(times: SelfTimes, label: string, timeUs: number): void {
  times.set(label, (times.get(label) ?? 0) + timeUs);
}

async function labelOf(callFrame: Protocol.Runtime.CallFrame): Promise<string> {
  const { url, functionName } = callFrame;
  if (url.startsWith('chrome-extension:')) return `ours: ${functionName} ${await placeOf(callFrame)}`;
  return url ? 'page: all its script, with what of ours is inlined' : `browser: ${functionName}`;
}

async function sampleFunctions({ page, run }: Profiled): Promise<SelfTimes> {
  const session = await page.createCDPSession();
  await session.send('Profiler.enable');
  await session.send('Profiler.setSamplingInterval', { interval: SAMPLING_INTERVAL_US });
  await session.send('Profiler.start');
  const frames = await run();
  const { nodes, samples = [], startTime, endTime } = (await session.send('Profiler.stop')).profile;
  await session.detach();
  const sampleUs = (endTime - startTime) / samples.length;
  const times: SelfTimes = new Map();
  for (const { callFrame, hitCount = 0 } of nodes) {
    addTime(times, await labelOf(callFrame), (hitCount * sampleUs) / frames);
  }
  times.delete('browser: (idle)');
  return times;
}

async function traceTasks({ page, run }: Profiled): Promise<SelfTimes> {
  let frames = 0;
  const events = await traceDuring(page, TASK_CATEGORIES, async () => {
    frames = await run();
    await page.evaluate(`void performance.mark('${THREAD_MARK}')`);
  });
  const mark = events.find(({ name }) => name === THREAD_MARK)!;
  const spans = events
    .filter(({ pid, tid, tdur }) => pid === mark.pid && tid === mark.tid && tdur !== undefined)
    .sort((a, b) => a.ts - b.ts || b.dur! - a.dur!);
  const times: SelfTimes = new Map();
  const open: TraceEvent[] = [];
  for (const span of spans) {
    while (open.length > 0 && open.at(-1)!.ts + open.at(-1)!.dur! <= span.ts) open.pop();
    addTime(times, span.name, span.tdur! / frames);
    if (open.length > 0) addTime(times, open.at(-1)!.name, -span.tdur! / frames);
    open.push(span);
  }
  return times;
}

function printTop(title: string, armed: SelfTimes, unarmed: SelfTimes): void {
  const lines = [...armed]
    .map(([label, armedUs]) => ({ label, armedUs, addedUs: armedUs - (unarmed.get(label) ?? 0) }))
    .sort((a, b) => b.addedUs - a.addedUs)
    .slice(0, TOP_COUNT)
    .map(({ label, armedUs, addedUs }) => [signed(addedUs, 1), armedUs.toFixed(1), label]);
  console.log(`\n${formatColumns([['Added', 'Armed', `${title}, self time in µs a frame`], ...lines])}`);
}

/** Samples count time off the CPU too, so a call that waits looks costly. */
export async function printFunctionProfile(title: string, armed: Profiled, unarmed: Profiled): Promise<void> {
  const times = await sampleFunctions(armed);
  printTop(`${title}: sampled functions`, times, await sampleFunctions(unarmed));
  const oursUs = sum([...times], ([label, timeUs]) => (label.startsWith('ours') ? timeUs : 0));
  console.log(`All our functions: ${oursUs.toFixed(1)} µs a frame.`);
}

/** Sees the browser's work outside script, such as messages and frame callbacks, in CPU time. */
export async function printTaskProfile(title: string, armed: Profiled, unarmed: Profiled): Promise<void> {
  printTop(`${title}: traced events`, await traceTasks(armed), await traceTasks(unarmed));
}
