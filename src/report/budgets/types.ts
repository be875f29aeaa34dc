/** Budgets and their results. Users' scripts rely on these names; docs/ci.md defines each measure. */

/** Upper limits. A figure that equals its limit passes. */
export interface Budget {
  /** WebGL draw calls in the busiest frame after loading. */
  drawsPerFrame?: number;
  /** Program objects linked in the whole recording. */
  programs?: number;
  /** Programs first linked or first drawn after loading. */
  latePrograms?: number;
  /** Distinct variants seen of the largest shader family. */
  variantsPerFamily?: number;
  /** Pipelines that one family's varying options could make. The panel warns above 500. */
  possiblePipelinesPerFamily?: number;
  /** The most held at once in textures and render targets, in millions of bytes. */
  textureMegabytes?: number;
  /** Pipelines that were drawn and that the warm-up doesn't cover. */
  warmupMisses?: number;
  /** Hitches after loading. */
  hitches?: number;
  /** Those of them whose main cause is compiling. */
  compileHitches?: number;
  /** The 95th percentile of the frame intervals after loading. */
  p95FrameMs?: number;
}

export type BudgetKey = keyof Budget;

export const BUDGET_KEYS: readonly BudgetKey[] = [
  'drawsPerFrame',
  'programs',
  'latePrograms',
  'variantsPerFamily',
  'possiblePipelinesPerFamily',
  'textureMegabytes',
  'warmupMisses',
  'hitches',
  'compileHitches',
  'p95FrameMs',
];

export interface LimitResult {
  key: BudgetKey;
  limit: number;
  /** Null where the capture holds nothing to measure. */
  measured: number | null;
  /** `unknown`: the capture can't show that the limit was kept, which fails as `over` does. */
  verdict: 'pass' | 'over' | 'unknown';
  /** Why `measured` is missing or may be too low, and how to record so that it isn't. */
  reason: string | null;
  /** What makes up `measured`, worst first. Empty unless it is over. */
  blame: string[];
  /** It is a time, or rests on times, and a software renderer drew the frames. */
  isSoftwareTimed: boolean;
}

export interface BudgetCheck {
  /** Every verdict is `pass`. */
  passed: boolean;
  /** In the budget's order. */
  results: LimitResult[];
  /** What to know before trusting the figures. */
  notes: string[];
}

export const CHECK_FORMATS = ['text', 'json', 'md'] as const;
export type CheckFormat = (typeof CHECK_FORMATS)[number];
