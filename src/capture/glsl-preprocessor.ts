/**
 * GLSL's preprocessor, for sources that have compiled already: it reports nothing. It runs on the page's main
 * thread, so it skips inactive lines unread, and those are most of an engine's shader.
 */
export type Tokens = string[];

export interface Preprocessed {
  tokens: Tokens;
  /** The active `#extension` lines. */
  extensions: string[];
}

interface Macro {
  parameters: string[] | undefined;
  body: Tokens;
}

class Macros extends Map<string, Macro> {
  /** A hundred times what the largest engine shaders need. Macros that double one another would never end. */
  #tokensLeft = 2_000_000;

  spend(tokens: Tokens): Tokens {
    if ((this.#tokensLeft -= tokens.length) < 0) throw new Error('Macros expand too far.');
    return tokens;
  }
}

const TOKEN =
  /[A-Za-z_]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*|\+\+|--|<<=?|>>=?|&&|\|\||\^\^|[-+*/%&|^<>=!]=|\S/g;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)(.*)/gm;
const DEFINITION = /^\s*(\w+)(?:\(([^)]*)\))?(.*)/;

/** From the loosest to the tightest. */
const OPERATORS: Record<string, (a: number, b: number) => number | boolean>[] = [
  { '||': (a, b) => a !== 0 || b !== 0 },
  { '&&': (a, b) => a !== 0 && b !== 0 },
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << b, '>>': (a, b) => a >> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => (a / b) | 0, '%': (a, b) => (a % b) | 0 },
];

export function tokenize(text: string): Tokens {
  return text.match(TOKEN) ?? [];
}

/** Where the bracket that opens at `start` closes. */
export function closerOf(tokens: Tokens, start: number): number {
  for (let at = start, depth = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (token === '(' || token === '[' || token === '{') depth++;
    else if ((token === ')' || token === ']' || token === '}') && --depth === 0) return at;
  }
  throw new Error('A bracket is not closed.');
}

/** The arguments between the parenthesis at `start` and its closer at `end`. */
export function argumentsOf(tokens: Tokens, start: number, end: number): Tokens[] {
  const args: Tokens[] = [];
  for (let from = start + 1, at = from; at <= end; at++) {
    if (tokens[at] === '(' || tokens[at] === '[') at = closerOf(tokens, at);
    else if (tokens[at] === ',' || at === end) {
      args.push(tokens.slice(from, at));
      from = at + 1;
    }
  }
  return args;
}

function evaluate(tokens: Tokens): number {
  let at = 0;
  function operand(): number {
    const token = tokens[at++] ?? '';
    if (token === '!') return Number(operand() === 0);
    if (token === '-') return -operand();
    if (token === '+') return operand();
    if (token === '~') return ~operand();
    if (token !== '(') return Number.parseInt(token, /^0\d/.test(token) ? 8 : undefined) || 0;
    const value = expression(0);
    at++;
    return value;
  }
  function expression(level: number): number {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let value = expression(level + 1);
    while (Object.hasOwn(operators, tokens[at] ?? ''))
      value = Number(operators[tokens[at++]!]!(value, expression(level + 1)));
    return value;
  }
  return expression(0);
}

/** `open` names the macros being expanded, which don't expand again. */
function expand(tokens: Tokens, macros: Macros, into: Tokens = [], open: string[] = []): Tokens {
  for (let at = 0; at < tokens.length; at++) {
    const name = tokens[at]!;
    let macro = macros.get(name);
    // Another name for a macro that takes arguments.
    if (macro?.body.length === 1 && !macro.parameters && macros.get(macro.body[0]!)?.parameters)
      macro = macros.get(macro.body[0]!);
    if (!macro || open.includes(name) || (macro.parameters && tokens[at + 1] !== '(')) {
      into.push(name);
      continue;
    }
    const { parameters } = macro;
    let { body } = macro;
    if (parameters) {
      const end = closerOf(tokens, at + 1);
      const args = argumentsOf(tokens, at + 1, end).map((arg) => expand(arg, macros, [], open));
      body = body.flatMap((token) => macros.spend(args[parameters.indexOf(token)] ?? [token]));
      at = end;
    }
    expand(macros.spend(body), macros, into, [...open, name]);
  }
  return into;
}

export function preprocess(source: string, predefined: Record<string, number>): Preprocessed {
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\\\n', '').replace(COMMENT, ' ');
  const macros = new Macros();
  for (const [name, value] of Object.entries(predefined))
    macros.set(name, { parameters: undefined, body: [String(value)] });
  const result: Preprocessed = { tokens: [], extensions: [] };
  /** For each open condition. `done` is past the branch that was taken, or inside one that wasn't. */
  const branches: ('active' | 'waiting' | 'done')[] = [];
  const isActive = (): boolean => (branches.at(-1) ?? 'active') === 'active';
  let [code, codeStart] = ['', 0];

  function flush(): void {
    expand(tokenize(code), macros, result.tokens);
    code = '';
  }
  function branchOn(directive: string, rest: string): 'active' | 'waiting' {
    const isTrue = directive.endsWith('def')
      ? macros.has(tokenize(rest)[0]!) === (directive === 'ifdef')
      : evaluate(
          expand(tokenize(rest.replace(/\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, isDefined)), macros),
        ) !== 0;
    return isTrue ? 'active' : 'waiting';
  }
  function isDefined(_match: string, inParentheses?: string, bare?: string): string {
    return macros.has(inParentheses ?? bare!) ? ' 1 ' : ' 0 ';
  }

  for (const { 0: line, 1: directive = '', 2: rest = '', index } of text.matchAll(DIRECTIVE)) {
    if (isActive()) code += text.slice(codeStart, index);
    codeStart = index + line.length;
    if (directive.startsWith('if')) branches.push(isActive() ? branchOn(directive, rest) : 'done');
    else if (directive === 'endif') branches.pop();
    else if (directive === 'else') branches.push(branches.pop() === 'waiting' ? 'active' : 'done');
    else if (directive === 'elif')
      branches.push(branches.pop() === 'waiting' ? branchOn(directive, rest) : 'done');
    else if (!isActive()) continue;
    else if (directive === 'extension') result.extensions.push(line);
    else if (directive === 'define' || directive === 'undef') {
      flush();
      const [, name = '', parameters, body = ''] = DEFINITION.exec(rest) ?? [];
      if (directive === 'undef') macros.delete(name);
      else
        macros.set(name, {
          parameters: parameters?.split(',').map((each) => each.trim()),
          body: tokenize(body),
        });
    }
  }
  code += text.slice(codeStart);
  flush();
  return result;
}
