/** A budget as the JSON that users write. */
import { diffChars } from 'diff';
import { clip } from '../../analysis/shaders/differences.ts';
import { largest, sum } from '../../analysis/statistics.ts';
import { jsonExcess } from '../../capture/json-limits.ts';
import { messageOf } from '../../message-of.ts';
import { type Budget, BUDGET_KEYS, type BudgetKey } from './types.ts';

/** Its message completes "The budget can't be used: …". */
export class BudgetError extends Error {}

const EXAMPLE = '{"drawsPerFrame": 200, "latePrograms": 0}';
/** A string, and the colon that makes it a key. */
const STRINGS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;

function nearestKey(key: string): BudgetKey {
  const given = clip(key).toLowerCase().replace(/[\W_]/g, '');
  return largest(BUDGET_KEYS, (known) => {
    const parts = diffChars(given, known.toLowerCase());
    // Squared, so that one shared word outweighs letters shared by chance.
    return sum(parts, ({ added, removed, count }) => (added || removed ? 0 : count ** 2)) / known.length;
  })!;
}

function checkLimit(key: string, limit: unknown): void {
  if (!BUDGET_KEYS.some((known) => known === key)) {
    throw new BudgetError(
      `“${clip(key)}” is not a budget key. Did you mean “${nearestKey(key)}”? The keys are ${BUDGET_KEYS.join(', ')}`,
    );
  }
  if (typeof limit === 'number' && Number.isFinite(limit) && limit >= 0) return;
  const given = typeof limit === 'number' ? String(limit) : (JSON.stringify(limit) ?? 'undefined');
  const hint = typeof limit === 'string' ? ', with no quotes or unit' : '';
  throw new BudgetError(`“${key}” is ${clip(given)}. Give a number from 0 up${hint}`);
}

/** Throws a `BudgetError`. */
export function asBudget(given: unknown): Budget {
  if (typeof given !== 'object' || !given || Array.isArray(given))
    throw new BudgetError(`a budget is a JSON object of upper limits, such as ${EXAMPLE}`);
  const entries = Object.entries(given);
  if (entries.length === 0)
    throw new BudgetError(`it sets no limit, so it could never fail. Give one, such as ${EXAMPLE}`);
  for (const [key, limit] of entries) checkLimit(key, limit);
  return given;
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split(/\r\n?|\n/).length;
}

function parsed(json: string): unknown {
  const excess = jsonExcess(json);
  if (excess) throw new BudgetError(`it is ${excess}`);
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const position = /at position (\d+)/.exec(message)?.[1];
    const place = position === undefined ? '' : ` at line ${lineAt(json, Number(position))}`;
    throw new BudgetError(
      `it is not JSON${place} (${message.replace(/ in JSON at position.*/s, '')}). JSON takes straight double quotes, and no comments or trailing commas`,
    );
  }
}

/** `JSON.parse` would keep the last of two and say nothing. */
function checkDistinctKeys(json: string): void {
  const positions = new Map<string, number>();
  for (const { 1: literal, 2: colon, index } of json.matchAll(STRINGS)) {
    if (!colon) continue;
    const key = JSON.parse(literal!) as string;
    const earlier = positions.get(key);
    if (earlier !== undefined) {
      const lines = new Set([lineAt(json, earlier), lineAt(json, index)]);
      throw new BudgetError(
        `“${clip(key)}” is given twice, on ${lines.size > 1 ? 'lines' : 'line'} ${[...lines].join(' and ')}. Keep one`,
      );
    }
    positions.set(key, index);
  }
}

/** Throws a `BudgetError`. */
export function parseBudget(json: string): Budget {
  const budget = asBudget(json.trim() === '' ? {} : parsed(json));
  checkDistinctKeys(json);
  return budget;
}
