import type { WarmupList } from './types.ts';

/** The list's JSON, an entry at a time, since thousands of sources are too many for one task. */
export function* listJsonPieces(list: WarmupList): Generator<string> {
  yield '{';
  for (const [field, [key, value]] of Object.entries(list).entries()) {
    yield `${field > 0 ? ',' : ''}${JSON.stringify(key)}:`;
    if (Array.isArray(value)) {
      yield '[';
      for (const [index, item] of value.entries()) yield (index > 0 ? ',' : '') + JSON.stringify(item);
      yield ']';
    } else yield JSON.stringify(value);
  }
  yield '}\n';
}
