import { asBudget, BudgetError, parseBudget } from '../report/budgets/budget.ts';
import type { Budget } from '../report/budgets/types.ts';
import { UserError } from './errors.ts';
import { readText } from './files.ts';

/** Takes a budget, or the path of one. */
export async function budgetFrom(source: Budget | string): Promise<Budget> {
  try {
    return typeof source === 'string' ? parseBudget(await readText(source)) : asBudget(source);
  } catch (error) {
    if (!(error instanceof BudgetError)) throw error;
    throw new UserError(
      `The budget${typeof source === 'string' ? ` ${source}` : ''} can't be used: ${error.message}.`,
    );
  }
}
