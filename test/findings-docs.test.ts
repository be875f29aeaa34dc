import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../src/findings/findings.ts';

test('the reference has one row for each rule', () => {
  const rows = readFileSync('docs/findings.md', 'utf8').match(/(?<=^\| `)[a-z-]+(?=` )/gm)!;
  expect(rows.toSorted()).toEqual(RULES.map(({ id }) => id).toSorted());
});
