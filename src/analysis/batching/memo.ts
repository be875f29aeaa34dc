/** Calls `compute` once for each key. An inspection's equal values are one object, so they make good keys. */
export function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = compute(key)));
    return value as Value;
  };
}

/** Gives each distinct value a small number. */
export function numbering(): (value: unknown) => number {
  let count = 0;
  return memoized(() => count++);
}
