/** As much of GLSL's grammar as cutting a shader down needs: its top-level items, and statements. */
import { closerOf, type Tokens } from '../../../../capture/glsl-preprocessor.ts';

export interface Statement {
  kind: 'simple' | 'block' | 'if' | 'loop' | 'do' | 'switch' | 'label';
  /** All of a simple statement or label. For the others, the keyword and its parentheses. */
  head: Tokens;
  /** An `if` has one or two. */
  children: Statement[];
}

export interface Item {
  /** What it declares. */
  names: string[];
  /** A declaration with its semicolon, or a function's signature. */
  head: Tokens;
  /** A function's body, braces and all. */
  body?: Tokens;
}

const BUILT_IN_TYPE = /^(void|float|u?int|bool|[biu]?vec\d|mat\d(x\d)?)$/;

export function isName(token: string | undefined): token is string {
  const code = (token?.charCodeAt(0) ?? 0) | 0x20;
  return (code >= 0x61 && code <= 0x7a) || token?.[0] === '_';
}

/** The variables, structure or block that a declaration brings into scope. None if it is no declaration. */
export function declaredNames(tokens: Tokens): string[] {
  const names: string[] = [];
  let isInValue = false;
  for (let at = 0; at < tokens.length; at++) {
    const [before, token, after] = [tokens[at - 1], tokens[at]!, tokens[at + 1] ?? ';'];
    if (token === '{') {
      const end = closerOf(tokens, at);
      if (before !== 'struct') names.push(before!);
      // The members of a block without a name of its own are global.
      if (!tokens.includes('struct') && tokens[end + 1] === ';')
        names.push(...membersOf(tokens.slice(at + 1, end)));
      at = end;
    } else if (token === '(' || token === '[') at = closerOf(tokens, at);
    else if (token === '=' || token === ',') isInValue = token === '=';
    else if (!isInValue && isName(token) && ';,=['.includes(after) && !BUILT_IN_TYPE.test(token)) {
      const followsType = isName(before) || before === ']' || before === '}';
      if (followsType || (before === ',' && names.length > 0)) names.push(token);
    }
  }
  return names;
}

function membersOf(tokens: Tokens): string[] {
  return tokens
    .join(' ')
    .split(';')
    .flatMap((member) => declaredNames(member.trim().split(' ')));
}

/** Just past the semicolon that ends what starts at `start`. */
function endOf(tokens: Tokens, start: number, ender = ';'): number {
  let at = start;
  for (; at < tokens.length && tokens[at] !== ender; at++) if (tokens[at] === '{') at = closerOf(tokens, at);
  return at + 1;
}

export function parseItems(tokens: Tokens): Item[] {
  const items: Item[] = [];
  for (let start = 0, at = 0; at < tokens.length; at++) {
    const isFunction = tokens[at] === '{' && tokens[at - 1] === ')';
    if (tokens[at] === '{' && !isFunction) at = closerOf(tokens, at);
    if (!isFunction && tokens[at] !== ';') continue;
    const head = tokens.slice(start, isFunction ? at : at + 1);
    const isPrototype = head.at(-2) === ')' && !head.includes('=');
    const names = isFunction || isPrototype ? [head[head.indexOf('(') - 1]!] : declaredNames(head);
    const bodyStart = at;
    if (isFunction) at = closerOf(tokens, at);
    if (isFunction) items.push({ names, head, body: tokens.slice(bodyStart, at + 1) });
    else if (head.length > 1 && head[0] !== 'precision') items.push({ names, head });
    start = at + 1;
  }
  return items;
}

export function parseBody(tokens: Tokens): Statement {
  let at = 0;
  const takeUntil = (end: number): Tokens => tokens.slice(at, (at = end));
  const takeHead = (): Tokens => takeUntil(closerOf(tokens, at + 1) + 1);
  function statement(): Statement {
    const keyword = tokens[at];
    if (keyword === '{') {
      const children: Statement[] = [];
      for (at++; tokens[at] !== '}' && at < tokens.length;) children.push(statement());
      at++;
      return { kind: 'block', head: [], children };
    }
    if (keyword === 'if') {
      const [head, children] = [takeHead(), [statement()]];
      if (tokens[at] === 'else') children.push((at++, statement()));
      return { kind: 'if', head, children };
    }
    if (keyword === 'for' || keyword === 'while' || keyword === 'switch')
      return { kind: keyword === 'switch' ? keyword : 'loop', head: takeHead(), children: [statement()] };
    if (keyword === 'do') {
      const children = [(at++, statement())];
      return { kind: 'do', head: takeUntil(endOf(tokens, at)), children };
    }
    const isLabel = keyword === 'case' || keyword === 'default';
    return {
      kind: isLabel ? 'label' : 'simple',
      head: takeUntil(endOf(tokens, at, isLabel ? ':' : ';')),
      children: [],
    };
  }
  return statement();
}
