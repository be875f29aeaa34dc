import type { ContextRecorder } from '../../recorder/context.ts';
import type { Recorder } from '../../recorder/recorder.ts';
import type { TextureShadow } from '../../recorder/texture-shadow.ts';
import { BorrowedGl, type ScratchTarget } from '../borrowed-gl.ts';
import type { OwnGl } from '../own-gl.ts';
import type { ProbeHost } from '../probe.ts';
import { Settings } from '../settings.ts';
import { develop, type RowReader, type SentPicture, survey } from './develop.ts';
import { Painter } from './painter.ts';
import type { Step } from './png.ts';
import { placeOnSheets, type Sheet, type Tile } from './tiles.ts';

/** Time for the GPU process to link before it is asked about it, which would wait. */
const LINK_WAIT_MS = 80;
/** A page that keeps the GPU busy all the time is not waited for any longer. */
const MAX_IDLE_WAIT_MS = 500;
/** The longest that the page is kept waiting, give or take one step. */
const SLICE_MS = 3;
const READ_TEXELS = 2 ** 20;
/** Of base64. A message between the parts of an extension holds 64 MiB. */
const MAX_PICTURE_CHARS = 32e6;
const MAX_BATCH_CHARS = 250_000;
/** Over a document's life, since a capture keeps every picture that it was sent. */
const MAX_SENT_CHARS = 128e6;

export type Host = Pick<ProbeHost, 'pause' | 'timed'>;

/** What was last sent of a texture, by kind, so that a picture that has not changed is not sent again. */
const sent = new WeakMap<TextureShadow, { exact?: string; thumbnail?: string; reason?: string }>();
let sentChars = 0;

export function hasPicture(shadow: TextureShadow): boolean {
  return Boolean(sent.get(shadow)?.exact ?? sent.get(shadow)?.thumbnail);
}

/** Makes and sends one context's pictures, a few milliseconds at a time. */
export class Darkroom {
  readonly #recorder: Recorder;
  readonly #context: ContextRecorder;
  readonly #gl: OwnGl;
  readonly #host: Host;
  #sliceStartMs: number | undefined;
  #unsentChars = 0;

  constructor(recorder: Recorder, context: ContextRecorder, gl: OwnGl, host: Host) {
    this.#recorder = recorder;
    this.#context = context;
    this.#gl = gl;
    this.#host = host;
  }

  refuse(shadow: TextureShadow, reason: string): void {
    const before = sent.get(shadow);
    if (before?.reason !== reason) this.#write(shadow, undefined, reason);
    sent.set(shadow, { ...before, reason });
  }

  async send(tiles: readonly Tile[]): Promise<void> {
    if (tiles.length === 0) return;
    const painter = this.#host.timed(() => new Painter(this.#gl, tiles));
    const waiting = new Set(tiles);
    try {
      await this.#host.pause(LINK_WAIT_MS);
      await this.#awaitIdleGpu();
      this.#host.timed(() => painter.finishLinks());
      for (const sheet of placeOnSheets(tiles)) await this.#sendSheet(painter, sheet, waiting);
    } finally {
      painter.dispose();
      for (const { shadow } of waiting)
        this.refuse(shadow, 'It could not be read without disturbing the page. Inspect again.');
    }
  }

  /** A question to the GPU process waits for all that is queued there. WebGL 1 has no fence to tell by. */
  async #awaitIdleGpu(): Promise<void> {
    const gl = this.#gl;
    const { now } = this.#recorder.platform;
    const endMs = now() + MAX_IDLE_WAIT_MS;
    for (let isIdle = !('fenceSync' in (gl as object)); !isIdle && now() < endMs;) {
      const draws = this.#context.drawCount;
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
      try {
        gl.flush();
        while (!isIdle && now() < endMs) {
          await this.#host.pause(1);
          if (this.#context.drawCount !== draws) break;
          isIdle = gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED;
        }
      } finally {
        if (!gl.isStale()) gl.deleteSync(fence);
      }
    }
    this.#sliceStartMs = undefined;
  }

  async #sendSheet(painter: Painter, sheet: Sheet, waiting: Set<Tile>): Promise<void> {
    const borrowed = new BorrowedGl(this.#gl);
    let painted: ReturnType<Painter['paint']> | undefined;
    let rowAt: RowReader;
    try {
      await this.#step(() => {
        borrowed.settings = new Settings(this.#gl, this.#context);
        borrowed.borrow(() => (painted = painter.paint(borrowed, sheet)));
      });
      if (!painted) return;
      rowAt = await this.#read(borrowed, painted.target);
    } finally {
      borrowed.dispose();
    }
    for (const tile of painted.drawn) {
      await this.#sendTile(tile, (row) => rowAt(tile.y + row).subarray(tile.x));
      waiting.delete(tile);
    }
  }

  async #read(borrowed: BorrowedGl, target: ScratchTarget): Promise<RowReader> {
    const { width, height } = target;
    const rows = Math.ceil(READ_TEXELS / width);
    const strips: ArrayBufferLike[] = [];
    await this.#awaitIdleGpu();
    for (let y = 0; y < height; y += rows)
      strips.push(
        (await borrowed.read(this.#host, target, [0, y, width, Math.min(rows, height - y)])).buffer,
      );
    this.#sliceStartMs = undefined;
    return (row) => new Uint32Array(strips[Math.floor(row / rows)]!, (row % rows) * width * 4, width);
  }

  async #sendTile(tile: Tile, rowAt: RowReader): Promise<void> {
    const { shadow, isExact } = tile;
    const found = await survey(tile, rowAt, this.#step);
    const before = sent.get(shadow);
    // A thumbnail can miss a small upload, after which a full picture that was sent no longer holds.
    const version = [found.hash, shadow.isFlipped, isExact ? '' : shadow.writes].join();
    const isCurrent = isExact ? before?.exact === version : before?.thumbnail === version;
    if (isCurrent && !before?.reason) return;
    if (sentChars > MAX_SENT_CHARS)
      return this.refuse(
        shadow,
        'This page’s pictures have reached their limit of 128 MB. Reload it for more.',
      );
    const picture = await develop(tile, rowAt, found, this.#step);
    if (picture.png.length > MAX_PICTURE_CHARS)
      return this.refuse(shadow, 'It is too large to send in full.');
    sent.set(shadow, isExact ? { thumbnail: before?.thumbnail, exact: version } : { thumbnail: version });
    sentChars += picture.png.length;
    this.#write(shadow, picture, '');
    this.#unsentChars += picture.png.length;
    if (this.#unsentChars < MAX_BATCH_CHARS) return;
    this.#unsentChars = 0;
    await this.#step(() => this.#recorder.sendNow());
  }

  #write({ id }: TextureShadow, picture: SentPicture | undefined, reason: string): void {
    const { journal, platform } = this.#recorder;
    const subject = { contextId: this.#context.id, textureId: id };
    journal.write({ type: 'texturePicture', ...subject, atMs: platform.now(), picture, reason });
  }

  readonly #step: Step = async (work) => {
    const { now } = this.#recorder.platform;
    if (now() - (this.#sliceStartMs ??= now()) > SLICE_MS) {
      await this.#host.pause(0);
      this.#sliceStartMs = now();
    }
    return this.#host.timed(work);
  };
}
