export type Corner = 'top-left' | 'top-right' | 'bottom-right' | 'bottom-left';

/** A `.hitchscope` file. */
export interface CaptureFile {
  /** Such as `hitchscope-example.com-2027-01-02-1430.hitchscope`. */
  name: string;
  /** Gzipped, where the runtime can do that. Hitchscope opens it either way. */
  bytes: Uint8Array<ArrayBuffer>;
}

export interface RecordingOptions {
  /** Where the on-page control begins, or false for none. The default is `bottom-right`. */
  control?: Corner | false;
  /** Takes the file when the control is pressed, in place of a download. The control shows a rejection. */
  onSave?: (file: CaptureFile) => unknown;
  /** Recording stops when it holds this much, and the capture says so. The default is 16. */
  maxMegabytes?: number;
  /** Whether saving fetches the page's own scripts and their source maps. The default is true. */
  sourceMaps?: boolean;
  /** By default a capture has shader sources and pictures, and no credentials, queries or fragments of URLs. */
  contents?: { hasShaderSources?: boolean; hasPictures?: boolean; hasUrlDetails?: boolean };
}

/** `full`: it reached `maxMegabytes`. `yielded`: the extension, the CLI or another copy is recording instead. */
export type RecordingState = 'recording' | 'stopped' | 'full' | 'yielded';

export interface Recording {
  readonly state: RecordingState;
  /** Records the next few frames in full. Resolves to false if nothing drew. */
  inspect(): Promise<boolean>;
  /** All that has been recorded. Recording goes on. */
  save(): Promise<CaptureFile>;
  /** Unwraps WebGL and removes the control. The capture can still be saved. */
  stop(): void;
}

/** Call it before the app creates its context. While a recording runs, this returns that one. */
export type StartRecording = (options?: RecordingOptions) => Recording;
