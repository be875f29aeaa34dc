import { DEFAULT_THRESHOLDS, type Thresholds } from '../analysis/thresholds.ts';
import { captureOfLines } from '../capture/capture-of-lines.ts';
import type { OpenedCapture } from '../capture/file.ts';
import { DEFAULT_CONTENTS, linesToShare } from '../capture/sharing.ts';
import { budgetFrom } from '../cli/budget-file.ts';
import { UserError } from '../cli/errors.ts';
import { writeAtomically } from '../cli/files.ts';
import { reportAs } from '../cli/report-formats.ts';
import { saveCapture, withDefaults } from '../cli/save-capture.ts';
import { checkBudget } from '../report/budgets/check.ts';
import { checkAs } from '../report/budgets/text.ts';
import type { Budget, BudgetCheck } from '../report/budgets/types.ts';
import { formatOfFile, REPORT_FORMATS, type ReportFormat } from '../report/formats.ts';
import type { Report } from '../report/report-types.ts';
import { buildReport } from '../report/report.ts';
import type { Capture, ContentOptions, ReportOptions } from './types.ts';

/** Callers in JavaScript have no compiler to tell them. */
export function checkFormat(format: string, formats: readonly string[]): void {
  if (!formats.includes(format))
    throw new UserError(`The format ${format} is not one of ${formats.join(', ')}.`);
}

export function thresholdsFrom(given?: Partial<Thresholds>): Thresholds {
  const { hitchMs, hitchRatio, loadingEndsAtMs } = withDefaults(DEFAULT_THRESHOLDS, given);
  const thresholds = { hitchMs, hitchRatio, loadingEndsAtMs };
  for (const [name, value] of Object.entries({ ...thresholds, loadingEndsAtMs: loadingEndsAtMs ?? 0 }))
    if (!(Number.isFinite(value) && value >= 0)) throw new UserError(`${name} must be a number from 0 up.`);
  return thresholds;
}

export class FinishedCapture implements Capture {
  /** Its file's name, if it came from one. */
  readonly name: string | undefined;
  readonly #lines: readonly string[];
  #shared: { contentsJson: string; opened: OpenedCapture } | undefined;

  constructor(lines: readonly string[], name?: string) {
    this.#lines = lines;
    this.name = name;
  }

  /** Every result is made from this, as a test's output travels like any report. */
  shared(options?: ContentOptions): OpenedCapture {
    const { hasShaderSources, hasPictures, hasUrlDetails } = withDefaults(DEFAULT_CONTENTS, options);
    const contents = { hasShaderSources, hasPictures, hasUrlDetails };
    const contentsJson = JSON.stringify(contents);
    if (this.#shared?.contentsJson !== contentsJson) {
      const lines = linesToShare(this.#lines, contents);
      this.#shared = { contentsJson, opened: { lines, capture: captureOfLines(lines) } };
    }
    return this.#shared.opened;
  }

  report(options?: ReportOptions): Report {
    return buildReport(this.shared(options).capture, thresholdsFrom(options));
  }

  async reportAs(format: ReportFormat, options?: ReportOptions): Promise<string> {
    checkFormat(format, REPORT_FORMATS);
    return reportAs(format, this.shared(options), thresholdsFrom(options));
  }

  async saveReport(path: string, options?: ReportOptions): Promise<void> {
    await writeAtomically(path, await this.reportAs(formatOfFile(path), options));
  }

  save(path: string, options: ContentOptions = {}): Promise<void> {
    return saveCapture(path, this.#lines, options);
  }

  async check(budget: Budget | string, thresholds?: Partial<Thresholds>): Promise<BudgetCheck> {
    return checkBudget(this.shared().capture, await budgetFrom(budget), thresholdsFrom(thresholds));
  }

  async assertBudget(budget: Budget | string, thresholds?: Partial<Thresholds>): Promise<void> {
    const check = await this.check(budget, thresholds);
    if (!check.passed) throw new Error(`The WebGL budget is broken.\n\n${checkAs('text', check)}`);
  }
}
