/**
 * Sprite batchers, such as those of PixiJS and Phaser, bind an array of textures from which each vertex picks
 * one. Their draws can join whenever their textures fit in the array together, whichever slots they are in.
 * Slots that a draw doesn't use keep stale textures. Those that the frame is known never to sample are left
 * out; the others count as used, which can only make a saving smaller.
 */
import type { Draw, Inspection, TextureBinding } from '../../capture/inspection.ts';
import type { Program } from '../../capture/model.ts';
import { memoized } from './memo.ts';

/** Phaser builds its batcher once for each number of textures, and picks among them by itself. */
const SLOT_COUNT_IN_NAME = /\d{1,2}TexCount|GetTexture\d+/g;
/** A shorter array is more likely a material's layers or shadow maps, which are all read at once. */
const MIN_SLOTS = 8;

function isOneArray(bindings: readonly TextureBinding[]): boolean {
  const array = /^[^[]+\[(?=0\]$)/.exec(bindings[0]?.name ?? '')?.[0];
  return array !== undefined && bindings.every(({ name }) => name.startsWith(array));
}

export class TextureSlots {
  readonly #capacities = new Map<unknown, number>();
  /** The same for programs that differ only in their number of slots. */
  readonly batcherOf = memoized((program: Program | undefined): unknown => {
    const name = /#define SHADER_NAME (\S+)/.exec(program?.links.at(-1)?.fragmentSource ?? '')?.[1];
    return name?.includes('TexCount') ? name.replace(SLOT_COUNT_IN_NAME, '') : program;
  });
  /** The bindings that may be in use. */
  readonly usedIn: (bindings: readonly TextureBinding[]) => TextureBinding[];

  constructor({ frame, sampled }: Pick<Inspection, 'frame' | 'sampled'>) {
    this.usedIn = memoized((bindings) =>
      bindings.filter(({ texture }) => texture && sampled.get(texture)?.share !== 0),
    );
    const seen = new Set<Program | undefined>();
    for (const { program, textures } of frame.draws) {
      if (seen.has(program)) continue;
      seen.add(program);
      const batcher = this.batcherOf(program);
      if (program && isOneArray(textures) && (batcher !== program || textures.length >= MIN_SLOTS))
        this.#capacities.set(batcher, Math.max(textures.length, this.#capacities.get(batcher) ?? 0));
    }
  }

  /** 0 for a draw that is not a batcher's. */
  capacityOf({ program }: Draw): number {
    return this.#capacities.size === 0 ? 0 : (this.#capacities.get(this.batcherOf(program)) ?? 0);
  }

  canShare(a: Draw, b: Draw): boolean {
    const capacity = this.capacityOf(a);
    if (capacity === 0 || this.batcherOf(a.program) !== this.batcherOf(b.program)) return false;
    const bindings = [...this.usedIn(a.textures), ...this.usedIn(b.textures)];
    return new Set(bindings.map(({ texture }) => texture)).size <= capacity;
  }
}
