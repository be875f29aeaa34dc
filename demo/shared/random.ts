export interface Random {
  between: (low: number, high: number) => number;
  pick: <Item>(items: readonly Item[]) => Item;
}

const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48_271;

/** A Lehmer generator: seeded, so that every mode of a scene lays out the same objects. */
export function createRandom(seed: number): Random {
  let state = seed;
  const between: Random['between'] = (low, high) => {
    state = (state * MULTIPLIER) % MODULUS;
    return low + ((high - low) * state) / MODULUS;
  };
  return { between, pick: (items) => items[Math.floor(between(0, items.length))]! };
}
