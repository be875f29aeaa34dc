/** A hitch and its explanation, as plain data that can cross from the background to the panel. */

export const CAUSES = ['compile', 'upload', 'sync', 'resize', 'script', 'gpu', 'unknown'] as const;
export type Cause = (typeof CAUSES)[number];

/** Measured: a clock or a GPU timer was on it. Inferred: it fits the evidence and nothing else does. */
export type Basis = 'measured' | 'inferred';

/** Indexes are into the capture's lists. */
export interface Evidence {
  cause: Cause;
  basis: Basis;
  /**
   * - `call`: script waited in WebGL calls
   * - `firstDraw`: the GPU was building a pipeline
   * - `aftermath`: the GPU was still busy with a call that had returned
   * - `load`: the GPU was drawing
   * - `script`: the page's own code ran
   * - `preparing`: an engine's code put together the text of `calls` new programs
   * - `warming`: the warm-up script ran
   * - `slowdown`: a forced slowdown held the page up
   * - `none`: nothing that was recorded explains it
   */
  how: 'call' | 'firstDraw' | 'aftermath' | 'load' | 'script' | 'preparing' | 'warming' | 'slowdown' | 'none';
  /** When the culprit happened, which may be frames before the hitch. */
  atMs: number;
  contextIndex?: number;
  programIndex?: number;
  /** In that program's `pipelines`. */
  pipelineIndex?: number;
  textureIndex?: number;
  stackIndex?: number;
  /** The WebGL method, or what invoked the script. */
  method?: string;
  calls?: number;
  bytes?: number;
  imageSize?: [width: number, height: number];
  source?: string;
  url?: string;
}

export interface Share extends Evidence {
  /** Its part of the time by which the hitch exceeds the usual frame. */
  ms: number;
}

export interface Hitch {
  documentIndex: number;
  /** In that document's `frames`. */
  frameIndex: number;
  frameNumber: number;
  /** The context of its largest share; failing that, the one that drew most. */
  contextIndex: number;
  startMs: number;
  durationMs: number;
  /** The median that it was judged against. */
  usualMs: number;
  cause: Cause;
  basis: Basis;
  /** Largest cause first, and within a cause the largest share first. */
  shares: Share[];
  /** Most responsible first. Empty unless compiling has a share. */
  programIndexes: number[];
  /** The same cause at the same place has made a hitch before; for a compile, the same source was drawn before. */
  isRepeated: boolean;
}
