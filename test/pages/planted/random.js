/** Repeatable random choices: a counter put through an integer hash, so that neighbouring seeds differ. */
export function createRandom(seed) {
  let counter = scramble(seed);
  const fraction = () => scramble(++counter) / 2 ** 32;
  const between = (low, high) => low + fraction() * (high - low);
  const integer = (lowest, highest) => Math.floor(between(lowest, highest + 1));

  /** Takes `count` items in random order, using every item once before any comes again. */
  function deal(items, count) {
    let deck = [];
    return Array.from({ length: count }, () => {
      if (deck.length === 0) deck = [...items];
      return deck.splice(integer(0, deck.length - 1), 1)[0];
    });
  }

  return { between, integer, deal, coin: () => fraction() < 0.5 };
}

function scramble(value) {
  let bits = value;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x9e3779b1) + 1;
  return (bits ^ (bits >>> 16)) >>> 0;
}
