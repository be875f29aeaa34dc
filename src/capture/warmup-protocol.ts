/** What the recorder and the warm-up script share. It imports nothing, as the script ships to players. */

/** The script dispatches this on the window, and a recorder answers by setting `detail.host`. */
export const WARMUP_EVENT = 'hitchscope-warmup';

/**
 * - `listed`: the list has pipeline `key`, of the program named `text`
 * - `rejected`: the list is not used, for the reason in `text`
 * - `started`: a context is being warmed; `text` is empty only if the stored timings are used
 * - `frame`: a frame of `durationMs` has ended, in which the ids in `text` were being warmed
 * - `slice`: the script ran for `durationMs`
 * - `adopted`: the page's program stands for a warmed one, so its link was skipped
 * - `ready`: the page's program has had pipeline `key` drawn for it
 * - `failed`: `key` could not be linked or drawn
 */
export const WARMUP_STEPS = [
  'listed',
  'rejected',
  'started',
  'frame',
  'slice',
  'adopted',
  'ready',
  'failed',
] as const;

export interface WarmupNote {
  step: (typeof WARMUP_STEPS)[number];
  key?: string;
  text?: string;
  durationMs?: number;
  program?: object;
}

export interface WarmupHost {
  /** Runs `install` with the recorder's wrappers off, so that they end up between the page and the script's. */
  beneath(install: () => void): void;
  /** Runs `work` without recording its calls. */
  unseen(work: () => void): void;
  note(note: WarmupNote, gl?: object): void;
}

const BUFFER_ATTRIBUTES = ['alpha', 'antialias', 'depth', 'stencil'] as const;

/** Of the attributes that shape the canvas's buffers, those that are on. */
export function bufferAttributes(attributes: object | null): string[] {
  return BUFFER_ATTRIBUTES.filter((name) => (attributes as Record<string, unknown> | null)?.[name]);
}

/** Polygon offset, alpha to coverage, and WebGL 2's rasterizer discard. Each is part of a pipeline. */
export function pipelineSwitches(isWebGl2: boolean): number[] {
  return [0x8037, 0x809e, ...(isWebGl2 ? [0x8c89] : [])];
}

/** Follows the calls that set up a program's next link. */
export class LinkSetupShadow {
  bindings: { name: string; location: number }[] = [];
  varyings: string[] = [];
  bufferMode = 0;

  bind(location: unknown, name: unknown): void {
    this.bindings = [
      ...this.bindings.filter((binding) => binding.name !== String(name)),
      { name: String(name), location: Number(location) >>> 0 },
    ].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  capture(varyings: unknown, bufferMode: unknown): void {
    this.varyings = Array.from(varyings as Iterable<unknown>, String);
    this.bufferMode = Number(bufferMode) >>> 0;
  }

  describe(): Pick<LinkSetupShadow, 'bindings' | 'varyings' | 'bufferMode'> {
    return { bindings: this.bindings, varyings: this.varyings, bufferMode: this.bufferMode };
  }
}
