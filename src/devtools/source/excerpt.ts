import { sourceContentFor } from '@jridgewell/trace-mapping';
import type { ShownLine } from '../../analysis/shaders/source-diff.ts';
import type { Position, StackFrame } from '../../capture/schema.ts';
import type { Script } from '../../capture/stack-mapper.ts';

/** Either side of the call: enough for its function, and few enough to draw at once. */
const CONTEXT_LINES = 150;
/** Of a minified line. */
const CONTEXT_CHARS = 300;

export interface Excerpt {
  position: Position;
  lines: ShownLine[];
}

function around(text: string, column: number): string {
  if (text.length <= 2 * CONTEXT_CHARS) return text;
  const [start, end] = [Math.max(0, column - CONTEXT_CHARS), column + CONTEXT_CHARS];
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** From the original file where the source map holds its text, and otherwise from the script that ran. */
export function excerptOf({ original, generated }: StackFrame, { text, map }: Script): Excerpt {
  const originalText = original && map && sourceContentFor(map, original.url);
  const position = originalText ? original : generated;
  const firstIndex = Math.max(0, position.line - 1 - CONTEXT_LINES);
  const lines = (originalText || text)
    .split(/\r?\n/, position.line + CONTEXT_LINES)
    .slice(firstIndex)
    .map((line, index): ShownLine => {
      const number = firstIndex + index + 1;
      const shown = around(line, number === position.line ? position.column : 0);
      return { number, text: shown, startsInComment: /^\s*\*( |\/|$)/.test(line) };
    });
  return { position, lines };
}
