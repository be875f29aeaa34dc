/** The shape of the JSON report. docs/cli.md says what each field holds. */
import type { Basis, Cause } from '../analysis/hitch.ts';
import type { Limit } from '../analysis/limits.ts';
import type { Pacing } from '../analysis/pacing.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { DocumentInfo, EventOf, Position } from '../capture/schema.ts';
import type { Counters } from '../capture/tables.ts';
import type { Finding, FindingEvidence } from '../findings/finding.ts';
import type { WarmupProof } from '../warmup/proof.ts';
import type { ReportedBatching } from './batching.ts';
import type { ChecklistItem } from './checklist/check.ts';
import type { ReportedDevice } from './device.ts';
import type { ReportedOverride } from './override.ts';
import type { ReportedTexture } from './textures.ts';

export interface ReportedSite extends Position {
  label: string;
  functionName: string;
}

export interface ReportedContext extends Counters {
  api: EventOf<'context'>['api'];
  realm: DocumentInfo['realm'];
  label: string;
  documentIndex: number;
  engine: string | null;
  renderer: string | null;
  isSoftwareRendered: boolean | null;
  isLost: boolean;
  /** It stands for all the 2D canvases that are not in the document. */
  isOutsideDocument: boolean;
  framesDrawn: number;
  loadingEndsAtMs: number | null;
  limits: Limit[];
}

export interface ReportedHitch {
  startMs: number;
  durationMs: number;
  cause: Cause;
  basis: Basis;
  programs: string[];
  programIndexes: number[];
  sentence: string;
  callSite: ReportedSite | null;
  frameNumber: number;
  contextIndex: number;
  usualMs: number;
  isRepeated: boolean;
  isDuringLoading: boolean;
  shares: { cause: Cause; basis: Basis; ms: number; text: string; callSite: ReportedSite | null }[];
  context: {
    newPrograms: string[];
    newPipelines: number;
    newObjects: number;
    bytesAdded: number;
    mark: string | null;
  };
}

export interface ReportedProgram {
  name: string;
  late: boolean;
  differsBy: string[];
  family: string | null;
  draws: number;
  linkWaitMs: number;
  errors: string[];
  contextIndex: number;
  linkedAtMs: number | null;
  firstDrawnAtMs: number | null;
  pipelines: number;
  callSite: ReportedSite | null;
}

export interface ReportedFamily {
  name: string;
  contextIndex: number;
  observedVariants: number;
  possibleVariants: number;
  observedPipelines: number;
  possiblePipelines: number;
  isOverThreshold: boolean;
  options: { names: string[]; values: (string | null)[]; variantsSaved: number; advice: string }[];
  idleGates: string[];
}

export interface ReportedFinding extends Omit<Finding, 'evidence'> {
  evidence: (Omit<FindingEvidence, 'stackIndex'> & { callSite: ReportedSite | null })[];
}

export interface Report {
  /** The page's title, or else its address. */
  title: string;
  /** A few sentences in plain language. */
  summary: string;
  thresholds: Thresholds;
  documents: (Pick<DocumentInfo, 'url' | 'realm' | 'userAgent'> & {
    /** Null without a tier override. */
    override: ReportedOverride | null;
    frames: number;
    /** Of a top page: what is missing from it that belongs to no context. */
    limits: Limit[];
    pacing: Pacing | null;
  })[];
  contexts: ReportedContext[];
  /** The context that the summary, the device and the checklist are about. Null without any. */
  mainContextIndex: number | null;
  /** Null where the page asked for no context. */
  device: ReportedDevice | null;
  hitches: ReportedHitch[];
  programs: ReportedProgram[];
  families: ReportedFamily[];
  /** Null without an inspection. */
  batching: ReportedBatching | null;
  /** Null unless a warm-up script ran. */
  warmup: WarmupProof | null;
  textures: ReportedTexture[];
  findings: ReportedFinding[];
  checklist: ChecklistItem[];
}
