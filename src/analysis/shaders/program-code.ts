/** A program's code, summed up so that it can be compared with thousands of others in a millisecond or two. */
import type { Link } from '../../capture/model.ts';
import { bySources } from './by-sources.ts';
import { isCountInWords } from './settings.ts';
import { type Line, LineReader } from './source-lines.ts';

/** Enough that a handful of changed lines seldom share one. */
const TEXT_BUCKETS = 128;

export const STAGES = ['vertex', 'fragment'] as const;
export type Stage = (typeof STAGES)[number];

export interface ProgramCode extends Record<Stage, readonly Line[]> {
  /** Its defines, constants and array lengths. */
  options: ReadonlyMap<string, string>;
  /** Pairs of numbers that stand for each option's name and value, in order of the name's. */
  optionIds: Int32Array;
  /** Sums of the lines' hashes, by their shapes. A changed number changes one sum. */
  textSums: Int32Array;
  /** Of all its code, in order. */
  hash: number;
}

function addOptions(lines: readonly Line[], options: Map<string, string>): void {
  const own = new Map<string, string>();
  let depth = 0;
  for (const { nesting, setting } of lines) {
    depth += nesting;
    // A define under a condition follows from the options; it isn't one.
    if (!setting || (setting.kind === 'define' && depth > 0)) continue;
    const { name, value, kind } = setting;
    if (kind === 'light') own.set(name, String(Number(own.get(name) ?? 0) + 1));
    else if (!own.has(name)) own.set(name, value);
  }
  for (const [name, value] of own) {
    // Babylon.js has `LIGHT1` beside each `POINTLIGHT1`, and the count says as much.
    if (/^LIGHT\d+$/.test(name) && [...own.keys()].some(isCountInWords)) continue;
    if (value === '0' && isCountInWords(name)) continue;
    const other = options.get(name) ?? value;
    options.set(name, other === value ? value : `${other} and ${value}`);
  }
}

/** Programs can be compared only if the same reader read them. */
export class CodeReader {
  readonly #lines = new LineReader();
  readonly #ids = new Map<string, number>();

  readonly read: (link: Link) => ProgramCode = bySources((link) => this.#read(link));

  #read({ vertexSource, fragmentSource }: Link): ProgramCode {
    const stages = { vertex: this.#lines.read(vertexSource), fragment: this.#lines.read(fragmentSource) };
    const options = new Map<string, string>();
    const textSums = new Int32Array(TEXT_BUCKETS);
    let hash = 0;
    for (const stage of STAGES) {
      addOptions(stages[stage], options);
      for (const line of stages[stage]) {
        hash = (Math.imul(hash, 31) + line.hash) | 0;
        textSums[line.shape & (TEXT_BUCKETS - 1)]! += line.hash;
      }
    }
    const pairs = [...options].map(([name, value]) => [this.#idOf(name), this.#idOf(value)] as const);
    const optionIds = Int32Array.from(pairs.sort(([a], [b]) => a - b).flat());
    return { ...stages, options, optionIds, textSums, hash };
  }

  #idOf(text: string): number {
    if (!this.#ids.has(text)) this.#ids.set(text, this.#ids.size);
    return this.#ids.get(text)!;
  }
}

/** Names, comments and spacing aside. */
export function isSameCode(a: ProgramCode, b: ProgramCode): boolean {
  if (a === b) return true;
  return (
    a.hash === b.hash &&
    STAGES.every(
      (stage) => a[stage].length === b[stage].length && a[stage].every((line, at) => line === b[stage][at]),
    )
  );
}

/** How many options differ. */
export function optionDistance({ optionIds: a }: ProgramCode, { optionIds: b }: ProgramCode): number {
  let distance = (a.length + b.length) / 2;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length;) {
    const order = a[inA]! - b[inB]!;
    if (order === 0) distance -= a[inA + 1] === b[inB + 1] ? 2 : 1;
    if (order <= 0) inA += 2;
    if (order >= 0) inB += 2;
  }
  return distance;
}

/** From 0, for the same lines, to 1 for programs that differ in hundreds. */
export function textDistance({ textSums: a }: ProgramCode, { textSums: b }: ProgramCode): number {
  let differing = 0;
  for (let bucket = 0; bucket < TEXT_BUCKETS; bucket++) if (a[bucket] !== b[bucket]) differing++;
  return differing / TEXT_BUCKETS;
}
