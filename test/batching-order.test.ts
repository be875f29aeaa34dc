// The order behind `achievable`, checked on random frames against a plain statement of when order matters.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBatches } from '../src/analysis/batching/opportunities.ts';
import { findBreaks } from '../src/analysis/batching/reasons.ts';
import { TextureSlots } from '../src/analysis/batching/texture-slots.ts';
import { sum } from '../src/analysis/statistics.ts';
import type { Draw, InspectedFrame, Step, Target } from '../src/capture/inspection.ts';
import type { Program, Texture } from '../src/capture/model.ts';

const [LESS, EQUAL, GREATER, ALWAYS, POINTS, TRIANGLES] = [0x201, 0x202, 0x204, 0x207, 0, 4];
const NONE: number[] = [];
const ALL_CHANNELS = [1, 1, 1, 1];

const programs = [0, 1, 2].map((index) => ({ index, links: [] }) as unknown as Program);
const textures = [0, 1, 2].map((index) => ({ index }) as Texture);
const pages = new Map(textures.slice(0, 2).map((texture) => [texture, 0]));
const bindings = textures.map((texture) => [{ name: 'art', texture, target: 0, sampling: NONE }]);
const targets = [true, false].map((hasDepth): Target => ({
  isCanvas: hasDepth,
  hasDepth,
  hasStencil: true,
  attachments: [],
}));
const geometries = [1, 2].map((bufferId) => ({
  layout: NONE,
  buffers: [{ bufferId, offset: 0, version: 0 }],
}));
const opaque = { blend: NONE, depth: [LESS, 1], stencil: NONE, colorMask: ALL_CHANNELS };
const states = [
  opaque,
  { ...opaque, cull: [1029] },
  { ...opaque, depth: [GREATER, 1] },
  { ...opaque, depth: [LESS, 0] },
  { ...opaque, depth: [EQUAL, 1] },
  { ...opaque, depth: [ALWAYS, 1] },
  { ...opaque, depth: NONE },
  { ...opaque, colorMask: [0, 0, 0, 0] },
  { ...opaque, stencil: [ALWAYS] },
  { ...opaque, blend: [1, 771] },
];

const rarely = <Value>(rare: Value, usual: Value, odds: number) =>
  fc.nat(odds).map((roll) => (roll === 1 ? rare : usual));
const position = fc.integer({ min: -110, max: 110 }).map((step) => step / 100);

/**
 * Frames differ in how often they have the odd cases, since one unknown box hides all that lies before it.
 * Some are crowded into a few cells of the grid.
 */
const stepsArbitrary = fc
  .record({
    someStates: fc.shuffledSubarray(states, { minLength: 1, maxLength: 3 }),
    odds: fc.constantFrom(8, 2000),
    spread: fc.constantFrom(1, 0.04),
  })
  .chain(({ someStates, odds, spread }) =>
    fc.array(
      fc.noBias(
        fc.record({
          kind: fc
            .nat(4 * odds)
            .map((roll) => ['clear', 'read', 'textureWrite', 'textureWrite'][roll] ?? 'draw'),
          program: fc.constantFrom(...programs),
          textures: fc.constantFrom(...bindings),
          texture: fc.constantFrom(...textures),
          geometry: fc.constantFrom(...geometries),
          state: fc.constantFrom(...someStates),
          target: rarely(targets[1], targets[0], odds),
          isFeedback: rarely(true, false, 4 * odds),
          mode: rarely(POINTS, TRIANGLES, odds),
          bounds: fc
            .tuple(
              position,
              position,
              fc.constantFrom(0.01, 0.05, 0.2),
              rarely(6, 1, 20),
              rarely(true, false, odds),
            )
            .map(([x, y, size, scale, isUnknown]) =>
              isUnknown ? undefined : [x, y, x + size * scale, y + size * scale].map((at) => at * spread),
            ),
        }),
      ),
      { minLength: 2, maxLength: 250, size: 'max' },
    ),
  );

function frameOf(parts: readonly object[]): InspectedFrame {
  const same = { viewport: NONE, blocks: NONE, values: NONE, indexType: 0, first: 0, count: 3, instances: 1 };
  const steps = parts.map((part, index) => ({ ...same, ...part, index }) as unknown as Step);
  const draws = steps.filter((step) => step.kind === 'draw');
  draws.forEach((draw, drawIndex) => (draw.drawIndex = drawIndex));
  return { number: 1, steps, draws, calls: [], omittedSteps: 0 };
}

function isSortedByDepth({ target, state: { blend, stencil, depth } }: Draw): boolean {
  return (
    target.hasDepth &&
    !blend.length &&
    !stencil.length &&
    depth[1] === 1 &&
    [LESS, GREATER].includes(depth[0]!)
  );
}

function mayOverlap(a: Draw, b: Draw): boolean {
  if (!a.bounds || !b.bounds) return true;
  return [0, 1].every(
    (axis) => a.bounds![axis]! < b.bounds![axis + 2]! && b.bounds![axis]! < a.bounds![axis + 2]!,
  );
}

function orderMatters(step: Step, draw: Draw): boolean {
  if (step.kind === 'textureWrite') return draw.textures.some(({ texture }) => texture === step.texture);
  if (step.kind !== 'draw' || step.isFeedback || draw.isFeedback || step.target !== draw.target) return true;
  const areAlike =
    step.state.depth[0] === draw.state.depth[0] && step.state.colorMask === draw.state.colorMask;
  return !(isSortedByDepth(step) && isSortedByDepth(draw) && areAlike) && mayOverlap(step, draw);
}

test('the order behind achievable never swaps two steps whose order matters', () => {
  const savedByKind: Record<string, number> = {};
  fc.assert(
    fc.property(stepsArbitrary, (parts) => {
      const frame = frameOf(parts);
      const slots = new TextureSlots({ frame, sampled: new Map() });
      const { batches, opportunities } = planBatches(frame.draws, findBreaks(frame, slots), slots, pages);
      // A batch is drawn where its first draw was, and other steps stay where they are.
      const places = frame.steps.map(({ index }) => index);
      for (const { draws } of batches) {
        const first = draws[0]!;
        draws.forEach((draw, at) => (places[draw.index] = first.index + at / draws.length));
        const kinds = draws.map(({ program, state, mode, textures: [binding] }) =>
          [program!.index, states.indexOf(state as never), mode, pages.has(binding!.texture!)].join(),
        );
        expect(new Set(kinds).size).toBe(1);
      }
      const swapped = frame.draws.flatMap((draw) =>
        frame.steps
          .filter(
            (step) =>
              step.index < draw.index !== places[step.index]! < places[draw.index]! &&
              orderMatters(step, draw),
          )
          .map((step) => [step.index, draw.index]),
      );
      expect(swapped).toEqual([]);
      const planned = batches.flatMap(({ draws }) => draws.map(({ drawIndex }) => drawIndex));
      expect(planned.sort((a, b) => a - b)).toEqual([...frame.draws.keys()]);
      expect(sum(opportunities, ({ saved }) => saved)).toBe(frame.draws.length - batches.length);
      for (const { kind, saved } of opportunities) savedByKind[kind] = (savedByKind[kind] ?? 0) + saved;
    }),
    { seed: 4, numRuns: 250 },
  );
  // A plan that moved nothing would pass too.
  for (const kind of ['merge', 'atlas', 'sort']) expect(savedByKind[kind], kind).toBeGreaterThan(300);
});
