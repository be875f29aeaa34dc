/** Tells whether two programs that no name relates were made from one template. */
import type { ProgramCode } from './program-code.ts';
import type { Line } from './source-lines.ts';

/** The smallest hashes of a set are a fair sample of it, and this many estimate an overlap to about a tenth. */
const SAMPLE_SIZE = 64;
/** Every shader has these. */
const BOILERPLATE =
  /^(.{0,3}|# ?(version|endif|else|define).*|precision [\w ]+;|void main ?\( ?(void)? ?\) ?\{?)$/;

/** An engine's preamble can outweigh a short custom shader, so the fragment's `main` is sampled on its own too. */
export type Fingerprint = [whole: number[], main: number[]];

function sample(lines: readonly Line[]): number[] {
  const shapes = new Set<number>();
  for (const { text, shape } of lines) if (!shapes.has(shape) && !BOILERPLATE.test(text)) shapes.add(shape);
  return [...Int32Array.from(shapes).sort().subarray(0, SAMPLE_SIZE)];
}

export function fingerprintOf({ vertex, fragment }: ProgramCode): Fingerprint {
  const mainAt = fragment.findLastIndex(({ text }) => text.includes('void main'));
  return [sample(vertex.concat(fragment)), sample(fragment.slice(Math.max(0, mainAt)))];
}

/** The share of two samples' members that are in both, up to where the shorter-reaching full sample ends. */
function overlap(a: readonly number[], b: readonly number[]): number {
  const limit = Math.min(a[SAMPLE_SIZE - 1] ?? Infinity, b[SAMPLE_SIZE - 1] ?? Infinity);
  let [inA, inB, shared] = [0, 0, 0];
  for (;;) {
    const [nextA, nextB] = [a[inA] ?? Infinity, b[inB] ?? Infinity];
    const next = Math.min(nextA, nextB);
    if (next > limit || next === Infinity) return inA + inB === 0 ? 1 : (2 * shared) / (inA + inB);
    if (nextA === nextB) shared++;
    if (nextA === next) inA++;
    if (nextB === next) inB++;
  }
}

/** From 0 to 1. A long shared body makes up for a `main` that is only half alike. */
export function likeness(a: Fingerprint, b: Fingerprint): number {
  const main = overlap(a[1], b[1]);
  const isLong = Math.min(a[0].length, b[0].length) === SAMPLE_SIZE;
  return Math.min(overlap(a[0], b[0]), main * (isLong ? 1.5 : 1));
}
