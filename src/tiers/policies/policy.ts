// What every policy shares. These files are pasted into users' apps, so they import only this one.

export const TIERS = ['low', 'medium', 'high'] as const;
export type Tier = (typeof TIERS)[number];

export interface Decision {
  /** `change`: apply `to`. `held`: a guard kept the tier at `from`. `advice`: the tier stays. */
  kind: 'change' | 'held' | 'advice';
  from: Tier;
  /** For `held`, where the policy would have gone. */
  to: Tier;
  reason: string;
  /** What the statistic had reached, where the change resets it. */
  statistic?: number;
}

export interface Policy {
  readonly tier: Tier;
  /** The figure that it decides by; NaN while it has none. */
  readonly statistic: number;
  /** Only where the policy's steps are resolution scales. */
  readonly resolutionScale?: number;
  /**
   * Call once a frame, with the time since the frame before. These times are the policy's only clock.
   * `busyMs` is the longer of the frame's script and GPU time, for a policy that decides by it.
   */
  frame(frameMs: number, busyMs?: number): Decision | null;
}

/** The same tier where there is none further. */
export function stepFrom(tier: Tier, by: 1 | -1): Tier {
  return TIERS[TIERS.indexOf(tier) + by] ?? tier;
}

/** The latest values, up to a fixed number of them. */
export class Recent {
  readonly #values: Float64Array;
  #next = 0;
  count = 0;
  sum = 0;

  constructor(size: number) {
    this.#values = new Float64Array(size);
  }

  get isFull(): boolean {
    return this.count === this.#values.length;
  }

  /** Returns the value that made room, or NaN. */
  add(value: number): number {
    let dropped = NaN;
    if (this.isFull) this.sum -= dropped = this.#values[this.#next]!;
    else this.count++;
    this.sum += this.#values[this.#next] = value;
    if (++this.#next === this.#values.length) this.#next = 0;
    return dropped;
  }

  clear(): void {
    this.#next = this.count = this.sum = 0;
  }

  sorted(): Float64Array {
    return this.#values.slice(0, this.count).sort();
  }
}
