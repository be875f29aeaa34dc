import { checkBudget } from '../../report/budgets/check.ts';
import { checkAs } from '../../report/budgets/text.ts';
import { CHECK_FORMATS, type CheckFormat } from '../../report/budgets/types.ts';
import { budgetFrom } from '../budget-file.ts';
import { type ThresholdOptions, thresholdsOf } from '../definitions/options.ts';
import { readCaptureToShare } from '../files.ts';
import { formatFor, outputTo } from '../output.ts';

const EXIT_BUDGET_BROKEN = 1;

export interface CheckOptions extends ThresholdOptions {
  budget: string;
  format?: CheckFormat;
  out?: string;
}

export async function check(file: string, options: CheckOptions): Promise<void> {
  const { out, format = formatFor(out, CHECK_FORMATS) } = options;
  const write = await outputTo(out, [file, options.budget]);
  const budget = await budgetFrom(options.budget);
  const { capture } = await readCaptureToShare(file);
  const result = checkBudget(capture, budget, thresholdsOf(options));
  await write(checkAs(format, result));
  // A job's log should say why it failed, wherever the result went.
  if (out !== undefined) process.stderr.write(checkAs('text', result));
  if (!result.passed) process.exitCode = EXIT_BUDGET_BROKEN;
}
