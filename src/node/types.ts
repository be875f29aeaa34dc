/** The Node API's own types. docs/ci.md describes it. */
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Budget, BudgetCheck } from '../report/budgets/types.ts';
import type { ReportFormat } from '../report/formats.ts';
import type { Report } from '../report/report-types.ts';

/** Each is the option of `hitchscope record` that has its name. */
export interface RecordingOptions {
  /** A device profile: a built-in one such as `low`, or the path of a JSON file. */
  tier?: string;
  /** With `tier`, fail the calls that the device would refuse. */
  failRefused?: boolean;
  pixelRatioCap?: number;
  anisotropyCap?: number;
  /** Stretch each frame's script this many times. */
  slowCpu?: number;
  /** Add this many milliseconds to each frame for every megapixel. */
  slowPixels?: number;
  /** Ramp script time and pixel cost up to this factor, over `thermalSeconds`. */
  thermal?: number;
  thermalSeconds?: number;
  /** The path of a warm-up script or list, which runs before the page's own scripts. */
  warmup?: string;
}

export interface Recording {
  /**
   * Records the next few frames in full, which advice on draws and atlases needs. `action` runs once that has
   * begun, for a page that draws on demand. Resolves to false if nothing drew within 5 s.
   */
  inspect(action?: () => unknown): Promise<boolean>;
  /** Takes the recorder out of the page, which stays open. If the page has crashed, this keeps what there is. */
  stop(): Promise<Capture>;
}

export interface ContentOptions {
  /** The default is true. */
  hasShaderSources?: boolean;
  /** The screenshot, and the pictures of textures. The default is true. */
  hasPictures?: boolean;
  /** Credentials, query strings and fragments. The default is false. */
  hasUrlDetails?: boolean;
}

export interface ReportOptions extends ContentOptions, Partial<Thresholds> {}

export interface Capture {
  /** What `hitchscope report --format json` prints. */
  report(options?: ReportOptions): Report;
  reportAs(format: ReportFormat, options?: ReportOptions): Promise<string>;
  /** The file's ending picks the format: `.html`, `.md`, `.json`, `.trace.json`, or else text. */
  saveReport(path: string, options?: ReportOptions): Promise<void>;
  /** Writes a `.hitchscope` file. */
  save(path: string, options?: ContentOptions): Promise<void>;
  /** Takes a budget, or the path of one. It rejects only if that can't be used. */
  check(budget: Budget | string, thresholds?: Partial<Thresholds>): Promise<BudgetCheck>;
  /** As `check`, and rejects with the table of results unless every limit is kept. */
  assertBudget(budget: Budget | string, thresholds?: Partial<Thresholds>): Promise<void>;
}
