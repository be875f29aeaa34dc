import type { Page } from 'puppeteer-core';

/** Times are in microseconds. */
export interface TraceEvent {
  name: string;
  ph: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  /** The thread's CPU time. */
  tdur?: number;
  args?: { data?: { url?: string } };
}

/** Traces every process of the page's browser while `work` runs. */
export async function traceDuring(
  page: Page,
  categories: string[],
  work: () => Promise<void>,
): Promise<TraceEvent[]> {
  await page.tracing.start({ categories: ['-*', ...categories] });
  await work();
  const json = new TextDecoder().decode(await page.tracing.stop());
  return (JSON.parse(json) as { traceEvents: TraceEvent[] }).traceEvents;
}
