import type { Basis, Hitch } from '../analysis/hitch.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import type { Topic } from './engine-fixes.ts';

export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One line of proof. The indexes are into the capture's lists, and make the line a link. */
export interface FindingEvidence {
  text: string;
  /** A frame of the finding's document. */
  frameNumber?: number;
  programIndex?: number;
  textureIndex?: number;
  /** In the frame of the context's latest inspection. */
  drawIndex?: number;
  stackIndex?: number;
}

export interface Finding {
  /** The rule's, and the name of its file. */
  id: string;
  contextIndex: number;
  severity: Severity;
  /** What happened. */
  title: string;
  /** Why that costs time. */
  detail: string;
  /** Worst first. */
  evidence: FindingEvidence[];
  /** Over the whole capture. Null where it can't be known, and `saving` says why. */
  savingMs: number | null;
  saving: string;
  /** In the words of the page's engine. Code is between backticks. */
  fix: string;
  basis: Basis;
}

/** What a rule may look at. It is asked once for each context. */
export interface Facts {
  capture: Capture;
  context: Context;
  /** This context's, after loading. */
  hitches: readonly Hitch[];
  thresholds: Thresholds;
}

export type Verdict = Omit<Finding, 'id' | 'contextIndex'>;

export interface Rule {
  id: string;
  /** The finding is only advice on this topic, so it is left out where the engine's user can't follow that. */
  advises?: Topic;
  judge(facts: Facts): Verdict | null;
}
