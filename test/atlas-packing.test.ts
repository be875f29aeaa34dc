import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf } from '../src/analysis/atlas/mask.ts';
import { groupNeighbours } from '../src/analysis/atlas/neighbours.ts';
import { fitsPage, packPages, type Rect } from '../src/analysis/atlas/pack.ts';
import { regionsOf } from '../src/analysis/atlas/regions.ts';
import type { Draw } from '../src/capture/inspection.ts';
import type { Texture } from '../src/capture/texture.ts';

const SEEDED = { seed: 20_480, numRuns: 200 };

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function overlappingPairs(rects: Rect[]): Rect[][] {
  return rects.flatMap((a, index) => rects.slice(0, index).flatMap((b) => (overlap(a, b) ? [[a, b]] : [])));
}

test('every item is placed once, with its padding inside its page and clear of the others', () => {
  const side = fc.integer({ min: 1, max: 200 });
  const groups = fc.array(fc.array(fc.record({ width: side, height: side }), { maxLength: 15 }));
  const options = fc.record({ pagePx: fc.integer({ min: 64, max: 600 }), paddingPx: fc.nat(8) });
  const property = fc.property(groups, options, (anyGroups, packing) => {
    const fitting = anyGroups.map((group) => group.filter((item) => fitsPage(item, packing)));
    const pages = packPages(fitting, packing);
    const placed = pages.flatMap(({ places }) => places.map(({ item }) => item));
    expect(placed).toHaveLength(fitting.flat().length);
    expect(fitting.flat().every((item) => placed.includes(item))).toBe(true);
    for (const page of pages) {
      const { paddingPx } = packing;
      const cells = page.places.map(({ x, y, item }) => ({
        x: x - paddingPx,
        y: y - paddingPx,
        width: item.width + 2 * paddingPx,
        height: item.height + 2 * paddingPx,
      }));
      const isOutside = ({ x, y, width, height }: Rect) =>
        x < 0 || y < 0 || x + width > page.width || y + height > page.height;
      expect(Math.max(page.width, page.height)).toBeLessThanOrEqual(packing.pagePx);
      expect(cells.filter(isOutside)).toEqual([]);
      expect(overlappingPairs(cells)).toEqual([]);
    }
  });
  fc.assert(property, SEEDED);
});

test('a repack’s regions cover every set cell, and none twice', () => {
  const runs = fc.array(fc.tuple(fc.nat(90), fc.nat(4)), { maxLength: 30 }).map((pairs) => pairs.flat());
  const property = fc.property(runs, fc.boolean(), fc.nat(1), (lengths, isFlipped, margin) => {
    const mask = { width: 32, height: 24, runs: lengths };
    const regions = regionsOf(mask, { width: 128, height: 72 }, isFlipped, margin);
    const missed = [...cellsOf(mask)].filter((isSet, at) => {
      const row = isFlipped ? 23 - (at >> 5) : at >> 5;
      const corners = [0, 1].map((far) => ({
        x: (at % 32) * 4 + 3 * far,
        y: row * 3 + 2 * far,
        width: 1,
        height: 1,
      }));
      return isSet && !regions.some((region) => corners.every((corner) => overlap(region, corner)));
    });
    expect(missed).toEqual([]);
    expect(overlappingPairs(regions)).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test('textures that follow each other share a page, whatever their order of first use', () => {
  const textures = [0, 1, 2, 3].map((index) => ({ index, width: 100, height: 44 }) as Texture);
  const order = [0, 1, 2, 3, 0, 3, 0, 3, 1, 2, 1, 2];
  const draws = order.map((index) => ({ textures: [{ texture: textures[index] }] }) as unknown as Draw);
  const options = { pagePx: 100, paddingPx: 0 };
  const pages = packPages(groupNeighbours(textures, draws, options), options);
  expect(pages.map(({ places }) => new Set(places.map(({ item }) => item.index)))).toEqual([
    new Set([0, 3]),
    new Set([1, 2]),
  ]);
});
