import './code-line.css';
import type { ComponentChild, JSX } from 'preact';
import Prism from 'prismjs';
import 'prismjs/components/prism-c.js';
import 'prismjs/components/prism-glsl.js';
import type { ShownLine } from '../../analysis/shaders/source-diff.ts';

export const CODE_LINE_HEIGHT_PX = 16;
/** Some of the grammar's patterns are quadratic, and a longer line is data rather than code. */
const MAX_HIGHLIGHTED_CHARS = 1000;
const MAX_SHOWN_CHARS = 10_000;

Prism.manual = true;

/** Tokens become elements, so that no source is ever parsed as HTML. */
function drawTokens(tokens: Prism.TokenStream): ComponentChild {
  if (typeof tokens === 'string') return tokens;
  if (Array.isArray(tokens)) return tokens.map(drawTokens);
  return <span data-token={tokens.type}>{drawTokens(tokens.content)}</span>;
}

function highlighted({ text, startsInComment }: ShownLine): ComponentChild {
  if (text.length > MAX_SHOWN_CHARS) return `${text.slice(0, MAX_SHOWN_CHARS)}…`;
  if (text.length > MAX_HIGHLIGHTED_CHARS) return text;
  const closeAt = text.indexOf('*/');
  const codeAt = !startsInComment ? 0 : closeAt < 0 ? text.length : closeAt + 2;
  const comment = codeAt > 0 ? [new Prism.Token('comment', text.slice(0, codeAt))] : [];
  return drawTokens([...comment, ...Prism.tokenize(text.slice(codeAt), Prism.languages.glsl!)]);
}

export function CodeLine({ line, mark }: { line: ShownLine; mark?: string }): JSX.Element {
  return (
    <div class="code code-line" data-mark={mark} data-number={line.number}>
      <span>{highlighted(line)}</span>
    </div>
  );
}
