/** `import … from 'hitchscope'`: what the command line does, for a Puppeteer or Playwright test's own page. */
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Thresholds } from '../analysis/thresholds.ts';
import { openCaptureFile } from '../capture/file.ts';
import { comparisonAs } from '../cli/comparison-formats.ts';
import { UserError } from '../cli/errors.ts';
import { readWith } from '../cli/files.ts';
import { startInspection } from '../cli/inspect.ts';
import { overrideOf } from '../cli/override.ts';
import { AFTERMATH_MS, hasOpenedPage, startRecording as startTapping } from '../cli/recording.ts';
import { readWarmupScript } from '../cli/warmup-files.ts';
import { checkAs } from '../report/budgets/text.ts';
import { type BudgetCheck, CHECK_FORMATS, type CheckFormat } from '../report/budgets/types.ts';
import { compareCaptures } from '../report/compare/compare.ts';
import type { CaptureToCompare } from '../report/compare/side.ts';
import { type Comparison, COMPARISON_FORMATS, type ComparisonFormat } from '../report/compare/types.ts';
import { checkFormat, FinishedCapture, thresholdsFrom } from './finished-capture.ts';
import type { Page } from './pages.ts';
import type { Capture, Recording, RecordingOptions } from './types.ts';

export type { Thresholds } from '../analysis/thresholds.ts';
export type { Budget, BudgetCheck, BudgetKey, CheckFormat, LimitResult } from '../report/budgets/types.ts';
export type {
  Change,
  ComparedFigure,
  ComparedFinding,
  ComparedProgram,
  Comparison,
  ComparisonFormat,
  Mismatch,
} from '../report/compare/types.ts';
export type { ReportFormat } from '../report/formats.ts';
export type { Report } from '../report/report-types.ts';
export type { Page } from './pages.ts';
export type { Capture, ContentOptions, Recording, RecordingOptions, ReportOptions } from './types.ts';

/** A second recorder would stand down, and its capture would be empty. */
const recordedPages = new WeakSet<Page>();

/** Records whatever the page loads from now on, with its frames and workers. Call it before `page.goto`. */
export async function startRecording(page: Page, options: RecordingOptions = {}): Promise<Recording> {
  if (typeof (page as Partial<Page> | undefined)?.screenshot !== 'function')
    throw new UserError('startRecording takes the page of Puppeteer or Playwright.');
  const warmupScript = options.warmup === undefined ? undefined : await readWarmupScript(options.warmup);
  const override = await overrideOf(options);
  if (recordedPages.has(page))
    throw new UserError('This page is being recorded already. Stop that recording first.');
  recordedPages.add(page);
  const recording = await startTapping(page, warmupScript, override).catch((error: unknown) => {
    recordedPages.delete(page);
    throw error;
  });
  let stopped: Promise<Capture> | undefined;

  async function stop(): Promise<Capture> {
    await delay(AFTERMATH_MS);
    const lines = await recording.finish().finally(() => recordedPages.delete(page));
    if (hasOpenedPage(recording.capture)) return new FinishedCapture(lines);
    throw new UserError(
      'Nothing was recorded, as no page opened. Call page.goto or page.reload after startRecording.',
    );
  }

  return {
    async inspect(action) {
      if (stopped) throw new UserError('This recording has stopped. Inspect before stopping.');
      const awaitResult = await startInspection(recording);
      await action?.();
      return awaitResult();
    },
    stop: () => (stopped ??= stop()),
  };
}

/** Reads a `.hitchscope` file, or the capture in an HTML report. */
export async function readCapture(path: string): Promise<Capture> {
  return new FinishedCapture((await readWith(path, openCaptureFile)).lines, basename(path));
}

/** What `hitchscope compare --format json` prints. */
export function compare(before: Capture, after: Capture, thresholds?: Partial<Thresholds>): Comparison {
  const side = (capture: Capture, name: string): CaptureToCompare => {
    if (!(capture instanceof FinishedCapture))
      throw new UserError(
        'compare takes two captures, each from recording.stop() or readCapture(), awaited.',
      );
    return {
      name: capture.name ?? name,
      capture: capture.shared().capture,
      thresholds: thresholdsFrom(thresholds),
    };
  };
  return compareCaptures(side(before, 'First recording'), side(after, 'Second recording'));
}

export function formatComparison(comparison: Comparison, format: ComparisonFormat = 'text'): string {
  checkFormat(format, COMPARISON_FORMATS);
  return comparisonAs(format, comparison);
}

export function formatCheck(check: BudgetCheck, format: CheckFormat = 'text'): string {
  checkFormat(format, CHECK_FORMATS);
  return checkAs(format, check);
}
