/** A probe measures what the calls don't show, by drawing again in the page's own context. */
import type { Bounds } from '../../capture/inspection.ts';
import type { EventOf } from '../../capture/schema.ts';
import type { DrawCall } from './draw-call.ts';
import type { BoundTexture, Mirror } from './mirror.ts';

/** A draw that the page has just made. GL and the mirror are still in the state that it had. */
export interface LiveDraw extends DrawCall {
  /** Names it to `ProbeHost.setBounds`. */
  serial: number;
  textures: readonly BoundTexture[];
  /** Tells apart draws that `DrawCall` doesn't: those with a base vertex or instance. Empty for the others. */
  baseOffsets: string;
  /** Makes the same call again, unrecorded, with another mode if one is given. */
  repeat(mode?: number): void;
}

export interface ProbeHost {
  mirror: Mirror;
  setBounds(serial: number, bounds: Bounds): void;
  setSampled(
    textureId: number,
    area: EventOf<'textureSampled'>['area'],
    reason?: string,
    isData?: boolean,
  ): void;
  /** Lets the page run for about that long. Rejects if the context is lost or recording stops meanwhile. */
  pause(ms: number): Promise<void>;
  /** Runs work that follows a pause, and counts its time as the inspection's. */
  timed<Result>(work: () => Result): Result;
}

/** Each method must leave GL's state, its pending errors and the picture as it found them. */
export interface Probe {
  /** After each draw of the scouted frame, where there is one: time to start compiling. */
  prepare(): void;
  /** Between frames, once that is through: time to ask what must wait for the GPU process. */
  settle(): void;
  measure(draw: LiveDraw): void;
  /** After the last frame: reads the results, and gives them to the host. */
  finish(): Promise<void>;
  /** Always comes last, even if something threw. */
  dispose(): void;
}
