/** Sorts a context's programs into families, and finds what sets each apart from those before it. */
import type { Context, Link, Program } from '../capture/model.ts';
import { linkId } from '../warmup/identity.ts';
import { between, frameIndexAt } from '../capture/timeline.ts';
import { linkName } from './program-names.ts';
import { difference, differencesBetween } from './shaders/differences.ts';
import { Families } from './shaders/families.ts';
import { CodeReader, isSameCode, optionDistance, textDistance } from './shaders/program-code.ts';
import { BURST_GAP_MS, MAX_COMPARED } from './shaders/thresholds.ts';
import { type Comparison, type CopyKind, type Family, pipelinesOf, type Variant } from './shaders/variant.ts';
import { sum } from './statistics.ts';

/** These are fixed by the link, so such a program can't be shared and is no copy. */
const OTHER_SETUP = 'only its attribute locations or captured varyings';

const COPY_WORDS: Record<CopyKind, string> = {
  source: 'nothing: the same source again',
  name: 'only its name',
  comments: 'only comments or spacing',
  restore: 'nothing: built again after the context was restored',
};

function hasSameSource(a: Link, b: Link): boolean {
  return a.vertexSource === b.vertexSource && a.fragmentSource === b.fragmentSource;
}

function copyKind({ link: earlier }: Variant, { link }: Variant): CopyKind {
  if (link.program.context.restoredAtMs.some((atMs) => atMs > earlier.atMs && atMs <= link.atMs))
    return 'restore';
  if (hasSameSource(earlier, link)) return 'source';
  const names = ({ vertexSource, fragmentSource }: Link): string =>
    [vertexSource, fragmentSource].map((source) => /#define[ \t]+SHADER_NAME\b.*/.exec(source)?.[0]).join();
  return names(earlier) === names(link) ? 'comments' : 'name';
}

/**
 * Fewest differing options first. Between equals, one from before the burst wins: when a light is added to many
 * materials, each is also one define away from the others that were just rebuilt, and the light is the news.
 */
function nearestSiblings(variant: Variant): [sibling?: Variant, predecessor?: Variant] {
  let sibling: Variant | undefined;
  let predecessor: Variant | undefined;
  let [siblingScore, predecessorScore] = [Infinity, Infinity];
  for (const other of variant.family.variants.slice(-MAX_COMPARED)) {
    const options = optionDistance(other.code, variant.code);
    const isOfBurst = other.burst === variant.burst;
    if (options > (isOfBurst ? siblingScore : predecessorScore)) continue;
    const burstPenalty = isOfBurst ? (options > 0 ? 0.5 : 0.001) : 0;
    const score = options + burstPenalty + 0.4 * textDistance(other.code, variant.code);
    if (score <= siblingScore) [sibling, siblingScore] = [other, score];
    if (!isOfBurst && score <= predecessorScore) [predecessor, predecessorScore] = [other, score];
  }
  return [sibling, predecessor];
}

export class VariantIndex {
  /** In the order they were linked. */
  readonly variants: Variant[] = [];
  /** Someone calls `readNext` in spare moments, so `variantsOf` gives what has been read so far. */
  isPaced = false;
  readonly #context: Context;
  readonly #codeReader = new CodeReader();
  readonly #families = new Families();
  readonly #byProgram = new Map<Program, Variant[]>();
  readonly #latestByHash = new Map<number, Variant>();
  #readLinks = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  get families(): readonly Family[] {
    return this.#families.all;
  }

  get unreadLinks(): number {
    return this.#context.links.length - this.#readLinks;
  }

  of(program: Program | undefined): readonly Variant[] {
    return (program && this.#byProgram.get(program)) ?? [];
  }

  /** Takes a millisecond or two for a large program. */
  readNext(): void {
    const link = this.#context.links[this.#readLinks++]!;
    // The proof and the findings of a warmed load will ask for it, and can't pause.
    if (this.#context.document.warmupNotes.length > 0) linkId(link);
    const previous = this.of(link.program).at(-1);
    const isSecondPass =
      previous &&
      previous.link === previous.lastLink &&
      hasSameSource(previous.link, link) &&
      !pipelinesOf(previous).some(({ atMs }) => atMs <= link.atMs);
    if (isSecondPass) {
      previous.lastLink = link;
      return;
    }
    const code = this.#codeReader.read(link);
    const family = this.#families.place(link, code);
    const index = this.variants.length;
    const variant: Variant = {
      index,
      name: linkName(link),
      link,
      lastLink: link,
      family,
      code,
      burst: this.#burstOf(link),
    };
    this.#compare(variant);
    if (previous) previous.replacedBy = variant;
    else this.#byProgram.set(link.program, []);
    for (const list of [this.variants, family.variants, this.#byProgram.get(link.program)!])
      list.push(variant);
  }

  #compare(variant: Variant): void {
    const twin = this.#latestByHash.get(variant.code.hash);
    this.#latestByHash.set(variant.code.hash, variant);
    if (twin && isSameCode(twin.code, variant.code)) {
      if (JSON.stringify(twin.link.setup) !== JSON.stringify(variant.link.setup)) {
        variant.sibling = { variant: twin, differences: [difference(OTHER_SETUP)] };
        return;
      }
      const kind = copyKind(twin, variant);
      // A restored context starts its own count of copies.
      const earlier = kind === 'restore' || twin.copy?.kind === 'restore' ? undefined : twin.copy;
      variant.copy = { kind, original: earlier?.original ?? twin };
      variant.sibling = { variant: twin, differences: [difference(COPY_WORDS[kind])] };
      return;
    }
    const compared = (other: Variant | undefined): Comparison | undefined =>
      other && { variant: other, differences: differencesBetween(other.code, variant.code) };
    const [sibling, predecessor] = nearestSiblings(variant);
    variant.sibling = compared(sibling);
    variant.predecessor = predecessor === sibling ? variant.sibling : compared(predecessor);
  }

  /** Time spent waiting for the previous link is no pause, and nor is the script of a frame that makes both. */
  #burstOf(link: Link): number {
    const previous = this.variants.at(-1);
    if (!previous) return 0;
    const calls = between(this.#context.document.calls, previous.lastLink.atMs, link.atMs);
    const idleMs = link.atMs - previous.lastLink.atMs - sum(calls, ({ durationMs }) => durationMs);
    const { frames } = this.#context.document;
    const frame = frames[frameIndexAt(frames, previous.lastLink.atMs)];
    const busyMs = frame && link.atMs < frame.startMs + frame.intervalMs ? frame.scriptMs : 0;
    return previous.burst + (idleMs > Math.max(BURST_GAP_MS, busyMs) ? 1 : 0);
  }
}

const indexes = new WeakMap<Context, VariantIndex>();

/** As it stands, however much is still unread. */
export function variantIndexOf(context: Context): VariantIndex {
  if (!indexes.has(context)) indexes.set(context, new VariantIndex(context));
  return indexes.get(context)!;
}

/** Each link is read once, however often this is called. */
export function variantsOf(context: Context): VariantIndex {
  const index = variantIndexOf(context);
  while (!index.isPaced && index.unreadLinks > 0) index.readNext();
  return index;
}

/** What sets a program apart from the most alike earlier one. Empty if there is none. */
export function differsBy(program: Program): string[] {
  return (
    variantsOf(program.context)
      .of(program)[0]
      ?.sibling?.differences.map(({ text }) => text) ?? []
  );
}
