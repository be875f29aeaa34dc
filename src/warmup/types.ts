/** The warm-up's public types. This file imports nothing, so it also serves as the package's declarations. */

/** The state that a program is drawn in. Each group holds its GL setters' values, or is empty while off. */
export interface ListedState {
  mode: number;
  blend: number[];
  depth: number[];
  stencil: number[];
  cull: number[];
  colorMask: number[];
  /** A row for each enabled attribute: index, size, type, normalized (2 for integer), stride, divisor. */
  layout: number[][];
  /** A row for each attachment: point, format (a texture's type in the upper 16 bits), samples. */
  target: number[][];
  /** Other capabilities that were enabled, such as polygon offset. */
  switches: number[];
}

export interface ListedContext {
  api: string;
  /** The context attributes that were true, of those that shape the canvas's buffers. */
  attributes: string[];
  elementId: string;
  /** Those that the page enabled. */
  extensions: string[];
  /** The page also made a context like this one that it never used. */
  hasProbe: boolean;
}

/** What a link depends on besides its sources. */
export interface LinkSetup {
  /** `bindAttribLocation`, in order of name. */
  bindings: { name: string; location: number }[];
  varyings: string[];
  /** 0 without transform feedback. */
  bufferMode: number;
}

export interface ListedProgram extends LinkSetup {
  /** A hash of its sources and setup. */
  id: string;
  name: string;
  /** Indexes into the list's `contexts` and `sources`. */
  context: number;
  vertex: number;
  fragment: number;
  /** How often one context linked it. Each link needs a program of its own, as each has its own uniforms. */
  copies: number;
  zones: string[];
}

export interface ListedPipeline {
  /** A hash of its program and state. */
  id: string;
  /** Index into the list's `programs`. */
  program: number;
  state: ListedState;
  /** The latest `performance.mark` at its first use in each capture; empty text before any mark. */
  zones: string[];
  /** What its first draw cost on the stamp's GPU and driver, where that was measured. */
  costMs: number | null;
  /** The page drew it in the frame that linked its program, in every capture. */
  isDrawnAtOnce?: boolean;
}

export interface WarmupList {
  format: string;
  version: number;
  stamp: { gpu: string | null; driver: string | null; appVersion: string | null };
  /** Zones that wait until the page calls `warm` with their name. */
  heldZones: string[];
  contexts: ListedContext[];
  sources: string[];
  /** Both in order of first use. */
  programs: ListedProgram[];
  pipelines: ListedPipeline[];
}

export interface WarmupOptions {
  /** The list is rejected if it was made for another version. */
  appVersion?: string;
  /** How much work to do in a frame. The default is 8. */
  budgetMs?: number;
}

export interface WarmupProgress {
  /** Links and pipelines that the GPU has finished, or that were dropped one by one. */
  done: number;
  total: number;
  /** From 0 to 1. */
  fraction: number;
}

export interface WarmupResult extends WarmupProgress {
  /**
   * With any but `warmed`, the page should go on without.
   * - `blocked`: the page's GL state forbids the draws that are left. They follow once it allows them
   * - `stopped`: warming has ended for good in a context
   * - `idle`: no listed context appeared
   */
  outcome: 'warmed' | 'blocked' | 'stopped' | 'rejected' | 'idle';
  failed: number;
  worstFrameMs: number;
  /** Names of the programs that were being warmed in frames over 20 ms. */
  overran: string[];
}

export interface Warmup {
  readonly progress: WarmupProgress;
  /** The same as `warm()`. */
  readonly ready: Promise<WarmupResult>;
  /** Calls back now and at every change. Returns a function that unsubscribes. */
  onProgress(listener: (progress: WarmupProgress) => void): () => void;
  /** Releases held zones, and resolves once everything released is warm. It never rejects. */
  warm(...zones: string[]): Promise<WarmupResult>;
}

/** Call it before the engine makes its context. It never throws. */
export type StartWarmup = (list: WarmupList, options?: WarmupOptions) => Warmup;
