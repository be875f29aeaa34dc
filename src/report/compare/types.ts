/** Two captures side by side, as plain data. Users' scripts rely on these names; docs/compare.md explains them. */

/**
 * - `better`, `worse`: a count differs, or a time differs by more than the noise
 * - `same`: the two are equal
 * - `noise`: a time differs by no more than the noise
 * - `uncertain`: there are too few frames or hitches to tell the difference from chance
 * - `unavailable`: one capture or both lack the figure
 */
export type Change = 'better' | 'worse' | 'same' | 'noise' | 'uncertain' | 'unavailable';

export interface ComparedFigure {
  /** Such as `p95Ms`, `compile` or `mostDraws`. */
  id: string;
  label: string;
  unit: 'ms' | 'count' | 'bytes';
  before: number | null;
  after: number | null;
  change: Change;
  /** For a time: the largest difference that is within the noise. */
  noiseMs: number | null;
  /** What `change` rests on, or why a figure is missing. */
  note: string | null;
}

export interface ComparedProgram {
  name: string;
  /** How many program objects with this code came or went. */
  count: number;
  /** In the capture that has it. */
  late: boolean;
  /** What sets it apart from the most alike of its family in the other capture. */
  differsBy: string[];
}

export interface FindingSide {
  severity: 'high' | 'medium' | 'low';
  title: string;
  saving: string;
  fix: string;
}

export interface ComparedFinding {
  id: string;
  /** `unchecked`: only one capture has it, and the other could not have shown it. */
  status: 'new' | 'fixed' | 'changed' | 'unchecked' | 'unchanged';
  before: FindingSide | null;
  after: FindingSide | null;
  /** It rests on hitches or times whose difference may be chance. */
  mayBeChance: boolean;
  /** Why it is `unchecked`. */
  note: string | null;
}

/** A way in which the two were not recorded alike. */
export interface Mismatch {
  id: 'page' | 'gpu' | 'device' | 'browser' | 'override' | 'canvas' | 'length' | 'cache';
  label: string;
  before: string;
  after: string;
  /** What it does to the figures. */
  effect: string;
}

export interface ComparedCapture {
  name: string;
  url: string | null;
  /** From its first frame to its last, and the part of that after loading. */
  durationMs: number;
  playMs: number;
}

export interface Comparison {
  before: ComparedCapture;
  after: ComparedCapture;
  /** A few plain sentences. */
  summary: string;
  mismatches: Mismatch[];
  pacing: ComparedFigure[];
  hitches: ComparedFigure[];
  shaders: ComparedFigure[];
  draws: ComparedFigure[];
  memory: ComparedFigure[];
  programs: { added: ComparedProgram[]; removed: ComparedProgram[] };
  findings: ComparedFinding[];
  /** What to know before trusting the figures. */
  notes: string[];
}

export const COMPARISON_FORMATS = ['text', 'json', 'md', 'html'] as const;
export type ComparisonFormat = (typeof COMPARISON_FORMATS)[number];
