import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { POLICIES, POLICY_NAMES } from '../src/tiers/catalogue.ts';
import {
  BabylonPolicy,
  DreiPolicy,
  PercentilePolicy,
  type Policy,
  SlowStreakPolicy,
  TIERS,
} from '../src/tiers/policies/index.ts';
import { changesOf, decisionsOf, repeat } from './support/policies.ts';

const steps = (policy: Policy, timesMs: number[], busyMs?: number) =>
  changesOf(policy, timesMs, busyMs).map(({ frame, to }) => `${frame} ${to}`);

describe('percentile', () => {
  test('waits for more than 4 s, and says what it holds back', () => {
    const decisions = decisionsOf(new PercentilePolicy(), repeat(600, 25));
    expect(decisions.map(({ frame, kind, to }) => `${frame} ${kind} ${to}`)).toEqual([
      '120 held medium',
      '161 change medium',
      '281 held low',
      '322 change low',
      '442 held low',
    ]);
    expect(decisions[0]!.reason).toMatch(/^p90 of frame time is 25.0 ms, over 22.5 ms, but more than 4 s/);
    expect(decisions[4]!.reason).toMatch(/no lower tier$/);
  });

  test('exactly 4 s is not more than 4 s, however the sum rounds', () => {
    expect(steps(new PercentilePolicy(), repeat(200, 1000 / 30))).toEqual(['121 medium']);
  });

  test('waits for 120 frames, and for 120 more after a change', () => {
    expect(steps(new PercentilePolicy(), repeat(300, 100))).toEqual(['120 medium', '240 low']);
  });

  test('lets 12 slow frames in 120 pass, and not 13', () => {
    const withSlow = (count: number) => [...repeat(300, 16), ...repeat(count, 40), ...repeat(300, 16)];
    expect(steps(new PercentilePolicy(), withSlow(12))).toEqual([]);
    expect(steps(new PercentilePolicy(), withSlow(13))).toEqual(['313 medium']);
  });

  test('has a dead band from 10.02 to 22.545 ms', () => {
    const endsAt = (timeMs: number) => changesOf(new PercentilePolicy('medium'), repeat(500, timeMs))[0]?.to;
    expect([10, 10.1, 22.5, 22.6].map(endsAt)).toEqual(['high', undefined, undefined, 'low']);
  });

  test('never steps up after a step down', () => {
    const timesMs = [...repeat(161, 25), ...repeat(1000, 5)];
    expect(decisionsOf(new PercentilePolicy(), timesMs).at(-1)).toMatchObject({
      kind: 'held',
      to: 'high',
      reason: expect.stringMatching(/never steps up after a step down$/),
    });
    expect(steps(new PercentilePolicy('high', { neverUpAfterDown: false }), timesMs)).toEqual([
      '161 medium',
      '962 high',
    ]);
  });

  test('steps up at 60 Hz only by busy time', () => {
    expect(steps(new PercentilePolicy('low'), repeat(600, 16.7), 4)).toEqual([]);
    expect(steps(new PercentilePolicy('low', { input: 'busy' }), repeat(600, 16.7), 4)).toEqual([
      '240 medium',
      '480 high',
    ]);
  });
});

describe('slow-streak', () => {
  test('steps through its scales every 10 slow frames, and then advises', () => {
    expect(
      decisionsOf(new SlowStreakPolicy(), repeat(200, 22)).map(({ frame, reason }) => [frame, reason]),
    ).toEqual([
      [10, expect.stringMatching(/scale 0.75$/)],
      [20, expect.stringMatching(/scale 0.5$/)],
      [30, expect.stringMatching(/Canvas 2D$/)],
      [
        31,
        expect.stringMatching(/45.5 fps, under 50: use half the particles, a lower resolution and no post/),
      ],
    ]);
  });

  test('takes 2 off for a frame of 21.71 ms or less, down to 0', () => {
    expect(steps(new SlowStreakPolicy(), repeat(100, 21.7))).toEqual([]);
    expect(
      steps(new SlowStreakPolicy(), [...repeat(50, 16), ...repeat(9, 22), 16, ...repeat(3, 22)]),
    ).toEqual(['63 medium']);
    expect(
      steps(
        new SlowStreakPolicy(),
        repeat(100, 0).flatMap(() => [40, 40, 16]),
      ),
    ).toEqual([]);
  });
});

describe('drei', () => {
  test('moves its factor by 0.1 from 0.5 after ten windows', () => {
    // Five intervals make a window, and one more lies between two windows.
    const policy = new DreiPolicy();
    expect(steps(policy, repeat(119, 50))).toEqual(['59 medium', '119 low']);
    expect(policy.factor).toBeCloseTo(0.3);
    expect(steps(new DreiPolicy('medium'), repeat(1000, 25))).toEqual([]);
    expect(steps(new DreiPolicy('medium'), repeat(200, 16.7))).toEqual(['159 high']);
  });

  test('can follow the thirds of its factor, and give up', () => {
    expect(steps(new DreiPolicy('medium', { tierFollows: 'factor' }), repeat(200, 50))).toEqual(['119 low']);
    const timesMs = [...repeat(119, 50), ...repeat(900, 16.7)];
    expect(steps(new DreiPolicy('high', { flipFlops: 1 }), timesMs)).toEqual(['59 medium', '119 low']);
  });
});

describe('babylon', () => {
  test('steps down every 2 s under 60 fps', () => {
    expect(steps(new BabylonPolicy(), repeat(400, 20))).toEqual(['100 medium', '200 low']);
  });

  test('stops at its target, and says so when the page slows later', () => {
    const timesMs = [...repeat(150, 16), ...repeat(100, 40)];
    expect(decisionsOf(new BabylonPolicy(), timesMs).map(({ kind }) => kind)).toEqual(['advice', 'held']);
    expect(steps(new BabylonPolicy('high', { stopsAtTarget: false }), timesMs)).toEqual([
      '190 medium',
      '240 low',
    ]);
  });
});

describe('on any trace', () => {
  const spell = fc.tuple(
    fc.integer({ min: 1, max: 500 }),
    fc.array(fc.constantFrom(4, 9, 16, 17, 23, 33, 120), { minLength: 1, maxLength: 12 }),
  );
  const traces = fc
    .array(spell, { minLength: 2, maxLength: 10 })
    .map((spells) =>
      spells.flatMap(([count, pattern]) =>
        repeat(count, 0).map((_, index) => pattern[index % pattern.length]!),
      ),
    );
  const holds = (check: (timesMs: number[], start: (typeof TIERS)[number]) => void) =>
    fc.assert(fc.property(traces, fc.constantFrom(...TIERS), check), { seed: 5, numRuns: 150 });
  const isUp = ({ from, to }: { from: string; to: string }) =>
    TIERS.indexOf(to as never) > TIERS.indexOf(from as never);

  test('percentile changes exactly when a sorted window and its guards say so', () => {
    let changeCount = 0;
    holds((timesMs, start) => {
      const expected: string[] = [];
      let [level, since, sinceMs, hasSteppedDown] = [TIERS.indexOf(start), 0, 0, false];
      for (const [index, timeMs] of timesMs.entries()) {
        sinceMs += timeMs;
        if (index + 1 - since < 120 || sinceMs <= 4000) continue;
        const p90 = Float64Array.from(timesMs.slice(index - 119, index + 1)).sort()[107]!;
        const by = p90 > 22.545 && level > 0 ? -1 : p90 < 10.02 && level < 2 && !hasSteppedDown ? 1 : 0;
        if (by === 0) continue;
        [level, since, sinceMs, hasSteppedDown] = [level + by, index + 1, 0, hasSteppedDown || by < 0];
        expected.push(`${index + 1} ${TIERS[level]}`);
      }
      changeCount += expected.length;
      expect(steps(new PercentilePolicy(start), timesMs)).toEqual(expected);
    });
    expect(changeCount).toBeGreaterThan(100);
  });

  test('percentile keeps its window and its wait when it may step both ways', () =>
    holds((timesMs, start) => {
      let previous = { frame: 0, atMs: 0 };
      for (const change of changesOf(new PercentilePolicy(start, { neverUpAfterDown: false }), timesMs)) {
        expect(change.frame - previous.frame).toBeGreaterThanOrEqual(120);
        expect(change.atMs - previous.atMs).toBeGreaterThan(4000);
        previous = change;
      }
    }));

  test('percentile never steps up on the intervals of a 60 Hz display', () =>
    holds((timesMs, start) => {
      const intervalsMs = timesMs.map((timeMs) => Math.ceil(timeMs / 16.7) * 16.7);
      expect(changesOf(new PercentilePolicy(start), intervalsMs).filter(isUp)).toEqual([]);
    }));

  test('slow-streak never steps up, and needs 10 slow frames for each step', () =>
    holds((timesMs, start) => {
      let since = 0;
      for (const change of changesOf(new SlowStreakPolicy(start), timesMs)) {
        expect(isUp(change)).toBe(false);
        expect(
          timesMs.slice(since, change.frame).filter((timeMs) => timeMs > 21.71).length,
        ).toBeGreaterThanOrEqual(10);
        since = change.frame;
      }
    }));

  test.each(POLICY_NAMES)('%s changes tier only by a change, which has a reason', (name) =>
    holds((timesMs, start) => {
      const policy = POLICIES[name].create(start, POLICIES[name].defaults);
      let tier = start;
      for (const { kind, from, to, reason } of decisionsOf(policy, timesMs)) {
        expect(from).toBe(tier);
        expect(reason).toMatch(/\d/);
        expect(reason).not.toMatch(/NaN|undefined/);
        if (kind !== 'change') continue;
        expect(to).not.toBe(from);
        tier = to;
      }
      expect(policy.tier).toBe(tier);
    }),
  );
});
