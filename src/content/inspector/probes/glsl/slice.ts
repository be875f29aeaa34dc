/**
 * Cuts a shader down to what some of its results depend on. The rest is what makes an engine's shader slow to
 * compile, and what makes draws differ that sample alike.
 *
 * Statements are kept by the names that they may write, wherever they stand, so a slice can be larger than it
 * need be, and never smaller.
 */
import { closerOf, type Tokens } from '../../../../capture/glsl-preprocessor.ts';
import { declaredNames, isName, type Item, parseBody, type Statement } from './syntax.ts';

export interface Slice {
  /** Those that remain, in order. Functions have only the statements that remain. */
  items: Item[];
  /** The most calls to the watched functions that one run can make. Infinite if one is in a loop. */
  maxCalls: number;
}

interface Routine {
  /** Its overloads. */
  bodies: Map<Item, Statement>;
  writtenGlobals: Set<string>;
  hasOutParameters: boolean;
  maxCalls: number;
}

const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;
const JUMPS = new Set(['return', 'break', 'continue']);
const SHORT_CIRCUITS = new Set(['?', '&&', '||']);

/** The variable at the root of what ends at `end`, such as `a` in `a.b[i].c`. */
function rootBefore(tokens: Tokens, end: number): string {
  let at = end;
  for (let depth = 0; at > 0; at--) {
    const token = tokens[at]!;
    if (token === ']') depth++;
    else if (token === '[') depth--;
    else if (depth === 0 && isName(token) && tokens[at - 1] !== '.') break;
  }
  return tokens[at]!;
}

class Slicer {
  readonly #watched: ReadonlySet<string>;
  readonly #itemsByName = new Map<string, Item[]>();
  readonly #routines = new Map<string, Routine>();
  readonly #writes = new Map<Statement, string[]>();
  /** Globals by name, and locals as `function name`. */
  readonly #needed = new Set<string>();
  /** The tokens to write for each statement that is kept: its head, or only the calls in it. */
  readonly #kept = new Map<Statement, Tokens>();

  constructor(items: Item[], watched: ReadonlySet<string>) {
    this.#watched = watched;
    for (const item of items)
      for (const name of item.names)
        this.#itemsByName.set(name, [...(this.#itemsByName.get(name) ?? []), item]);
  }

  slice(items: Item[], roots: string[]): Slice {
    this.#need(['main', ...roots], '');
    for (let size = 0; size !== this.#needed.size;) {
      size = this.#needed.size;
      for (const name of this.#needed)
        for (const body of this.#routine(name)?.bodies.values() ?? []) this.#mark(body, name);
    }
    const kept = items
      .filter(({ names }) => names.length === 0 || names.some((name) => this.#needed.has(name)))
      .map((item) => {
        const body = item.body && this.#routine(item.names[0]!)!.bodies.get(item)!;
        return body ? { ...item, body: this.#print(body) } : item;
      });
    return { items: kept, maxCalls: this.#routine('main')!.maxCalls };
  }

  #key(name: string, scope: string): string {
    return this.#itemsByName.has(name) || name.startsWith('gl_') ? name : `${scope} ${name}`;
  }

  #need(tokens: Tokens, scope: string): void {
    for (const [at, token] of tokens.entries()) {
      if (!isName(token) || tokens[at - 1] === '.') continue;
      const key = this.#key(token, scope);
      if (this.#needed.has(key)) continue;
      this.#needed.add(key);
      for (const { head, body } of this.#itemsByName.get(key) ?? []) this.#need(head, body ? key : '');
    }
  }

  /** Parsed when first met. GLSL has no recursion. */
  #routine(name: string): Routine | undefined {
    if (this.#routines.has(name)) return this.#routines.get(name);
    const overloads = this.#itemsByName.get(name)?.filter(({ body }) => body);
    if (!overloads?.length) return undefined;
    const routine: Routine = {
      bodies: new Map(overloads.map((item) => [item, parseBody(item.body!)])),
      writtenGlobals: new Set(),
      hasOutParameters: overloads.some(({ head }) => head.includes('out') || head.includes('inout')),
      maxCalls: 0,
    };
    this.#routines.set(name, routine);
    const noteWrites = (statement: Statement): void => {
      const writes = this.#writtenNames(statement.head).map((written) => this.#key(written, name));
      this.#writes.set(statement, writes);
      for (const key of writes) if (!key.includes(' ')) routine.writtenGlobals.add(key);
      statement.children.forEach(noteWrites);
    };
    for (const body of routine.bodies.values()) noteWrites(body);
    // One overload may call another, and then counts what is known so far.
    for (const body of routine.bodies.values())
      routine.maxCalls = Math.max(routine.maxCalls, ...this.#countPaths(body));
    return routine;
  }

  #writtenNames(tokens: Tokens): string[] {
    const names = tokens[0] === 'return' ? [] : declaredNames(tokens);
    for (const [at, token] of tokens.entries()) {
      if (token === '++' || token === '--') names.push(rootBefore(tokens, at - 1), tokens[at + 1] ?? '');
      else if (token.endsWith('=') && ASSIGNMENT.test(token)) names.push(rootBefore(tokens, at - 1));
      else if (tokens[at + 1] === '(') {
        const callee = this.#routine(token);
        if (callee) names.push(...callee.writtenGlobals);
        if (callee?.hasOutParameters || token === 'modf')
          names.push(
            ...tokens.slice(at + 2, closerOf(tokens, at + 1)).filter((each) => this.#isWritable(each)),
          );
      }
    }
    return names.filter(isName);
  }

  #isWritable(name: string): boolean {
    const item = this.#itemsByName.get(name)?.[0];
    return (
      isName(name) && !item?.body && !item?.head.some((token) => token === 'uniform' || token === 'const')
    );
  }

  #callsAt(tokens: Tokens, at: number): number {
    if (tokens[at + 1] !== '(') return 0;
    return this.#watched.has(tokens[at]!) ? 1 : (this.#routine(tokens[at]!)?.maxCalls ?? 0);
  }

  /** The most calls on a path that runs through, and on one that returns. -1 where there is no such path. */
  #countPaths({ kind, head, children }: Statement): [through: number, returning: number] {
    const own = head.reduce((count, _, at) => count + this.#callsAt(head, at), 0);
    const plus = (a: number, b: number): number => (a < 0 || b < 0 ? -1 : a + b);
    const counts = children.map((child) => this.#countPaths(child));
    if (kind === 'loop' || kind === 'do') return [own > 0 || Math.max(...counts[0]!) > 0 ? Infinity : 0, -1];
    if (kind === 'if') {
      const [first, second = [0, -1]] = counts;
      return [plus(own, Math.max(first![0], second[0])), plus(own, Math.max(first![1], second[1]))];
    }
    if (head[0] === 'return') return [-1, own];
    let [through, returning] = [own, -1];
    for (const [index, [childThrough, childReturning]] of counts.entries()) {
      if (children[index]!.kind === 'label') through = Math.max(through, 0);
      returning = Math.max(returning, plus(through, childReturning));
      through = plus(through, childThrough);
    }
    return [kind === 'switch' ? Math.max(through, returning, own) : through, returning];
  }

  /** True if any of it is kept. */
  #mark(statement: Statement, scope: string): boolean {
    const { kind, head, children } = statement;
    const hasKeptChild = children.filter((child) => this.#mark(child, scope)).length > 0;
    if (this.#kept.get(statement) === head) return true;
    const isWhole =
      hasKeptChild ||
      kind === 'label' ||
      JUMPS.has(head[0]!) ||
      this.#writes.get(statement)!.some((key) => this.#needed.has(key));
    if (!isWhole && this.#kept.has(statement)) return true;
    const tokens = isWhole ? head : this.#callsIn(statement);
    if (!tokens) return false;
    this.#kept.set(statement, tokens);
    this.#need(tokens, scope);
    return true;
  }

  /** The watched calls as statements of their own, so that what is done with their results can go. */
  #callsIn({ kind, head }: Statement): Tokens | undefined {
    const calls: Tokens = [];
    let isConditional = kind !== 'simple';
    for (let at = 0; at < head.length; at++) {
      isConditional ||= SHORT_CIRCUITS.has(head[at]!);
      if (this.#callsAt(head, at) === 0) continue;
      if (isConditional) return head;
      calls.push(...head.slice(at, (at = closerOf(head, at + 1)) + 1), ';');
    }
    return calls.length > 0 ? calls : undefined;
  }

  #print(statement: Statement): Tokens {
    const tokens = this.#kept.get(statement) ?? [];
    const braced = (child: Statement): Tokens =>
      child.kind === 'block' ? this.#print(child) : ['{', ...this.#print(child), '}'];
    const [first, second] = statement.children;
    if (statement.kind === 'block')
      return ['{', ...statement.children.flatMap((child) => this.#print(child)), '}'];
    // A label must be followed by a statement.
    if (statement.kind === 'label') return [...tokens, '{', '}'];
    if (tokens.length === 0 || !first) return tokens;
    if (statement.kind === 'do') return ['do', ...braced(first), ...tokens];
    return [...tokens, ...braced(first), ...(second ? ['else', ...braced(second)] : [])];
  }
}

/** Keeps what the variables in `roots`, and the calls to the functions in `watched`, depend on. */
export function slice(items: Item[], roots: string[], watched: ReadonlySet<string> = new Set()): Slice {
  return new Slicer(items, watched).slice(items, roots);
}
