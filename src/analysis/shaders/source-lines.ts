/**
 * Reads GLSL as lines of code, without comments or spacing. Variants share nearly all their lines, so each
 * distinct line is parsed once and two lines are equal exactly when they are the same object.
 */
import { type Setting, settingOf } from './settings.ts';

export interface Line {
  text: string;
  hash: number;
  /** The hash of its text with the numbers left out. */
  shape: number;
  /** 1 where it opens a preprocessor condition, and -1 where it closes one. */
  nesting: number;
  /** The macros that its condition tests. */
  gates: readonly string[];
  setting: Setting | undefined;
  /** It only gives the shader a name. */
  isName: boolean;
}

interface RawLine {
  lines: Line[];
  opensComment: boolean;
}

const NUMBER = /(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[uf]?/gi;
/** Longer lines come from a minifier, and are read a statement at a time. */
const MAX_WRITTEN_LINE_CHARS = 240;
/** So do those in which one declaration runs into the next. */
const PACKED_DECLARATION = /;(uniform|void|in|out|varying|attribute|layout)\b/;
const NO_GATES: readonly string[] = [];

/** FNV-1a, stirred at the end so that sums of hashes don't cancel out. */
export function hashText(text: string): number {
  let hash = 0x811c_9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x0100_0193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85eb_ca6b);
  return hash ^ (hash >>> 13);
}

export function statementsOf(line: string): string[] {
  const isPacked = line.length > MAX_WRITTEN_LINE_CHARS || PACKED_DECLARATION.test(line);
  const isMinified = isPacked && !/^\s*#|\/[/*]/.test(line);
  return isMinified ? line.split(/(?<=[;{}])/) : [line];
}

function parseLine(text: string): Line {
  const [, directive = '', rest = ''] = /^# ?(\w+)(.*)/.exec(text) ?? [];
  const macros = /^(if|elif)/.test(directive) ? rest.match(/\b(?!defined\b|GL_|__)[A-Za-z_]\w*/g) : null;
  return {
    text,
    hash: hashText(text),
    shape: hashText(text.replace(NUMBER, '0')),
    nesting: directive.startsWith('if') ? 1 : directive === 'endif' ? -1 : 0,
    gates: macros ?? NO_GATES,
    setting: settingOf(text),
    isName: directive === 'define' && /^ SHADER_NAME\b/.test(rest),
  };
}

export class LineReader {
  readonly #byRawText = new Map<string, RawLine>();
  readonly #byText = new Map<string, Line>();

  read(source: string): Line[] {
    const lines: Line[] = [];
    let isInComment = false;
    for (let rawText of source.split('\n')) {
      if (isInComment) {
        const end = rawText.indexOf('*/');
        if (end < 0) continue;
        rawText = rawText.slice(end + 2);
      }
      const raw = this.#byRawText.get(rawText) ?? this.#addRawLine(rawText);
      for (const line of raw.lines) if (!line.isName) lines.push(line);
      isInComment = raw.opensComment;
    }
    return lines;
  }

  #addRawLine(rawText: string): RawLine {
    let opensComment = false;
    const code = rawText.replace(/\/\/.*|\/\*.*?(\*\/|$)/gs, (_comment, end: string | undefined) => {
      opensComment = end === '';
      return ' ';
    });
    const lines = statementsOf(code.replace(/\s+/g, ' ')).flatMap((statement) => {
      const text = statement.trim();
      if (!text) return [];
      if (!this.#byText.has(text)) this.#byText.set(text, parseLine(text));
      return this.#byText.get(text)!;
    });
    const raw = { lines, opensComment };
    this.#byRawText.set(rawText, raw);
    return raw;
  }
}
