/**
 * What the recorder would send for a 3D game at 60 fps, for any length of time: counts and times that vary
 * from frame to frame, a minimap and a video uploaded in every frame, a mark a frame, textures streamed in
 * and out, and a hitch every 20 s, of which every fourth compiles a new program.
 */
import { createRandom } from '../../demo/shared/random.ts';
import type { Batch, CaptureEvent } from '../../src/capture/schema.ts';
import { emptyCounters, FrameFlag, WORK_COUNTERS } from '../../src/capture/tables.ts';
import { roundMs } from '../../src/content/recorder/frame-queue.ts';
import { CONTEXT_ID, newProgram, syntheticBatch } from '../../test/support/synthetic.ts';

export const FRAMES_PER_MINUTE = 3600;
const FRAMES_PER_BATCH = 30;
const FRAMES_PER_HITCH = 1200;
const HITCHES_PER_COMPILE = 4;
const LOADING_PROGRAMS = 200;
const TEXTURES_IN_USE = 150;
/** As the recorder sends a long table of texture uses. */
const BATCHES_PER_USE_TABLE = 8;
const BATCHES_PER_STREAMED_TEXTURE = 12;
const TEXTURE_BYTES = 4 * 512 ** 2;
const VIDEO_BYTES = 4 * 1280 * 720;
const MINIMAP_BYTES = 4 * 128 ** 2;
const [STACK_ID, VIDEO_ID, MINIMAP_ID] = [2, 3, 4];

const SITE = { contextId: CONTEXT_ID, url: '', stackId: STACK_ID };
const UPLOAD = { ...SITE, kind: 'upload', method: 'texSubImage2D' } as const;
const VIDEO = { ...UPLOAD, textureId: VIDEO_ID, source: 'video', url: 'https://example.test/intro.mp4' };
const MINIMAP = { ...UPLOAD, textureId: MINIMAP_ID, source: 'canvas' };
const NO_PROGRAM = { programId: 0, shaderId: 0 };

/** As Chromium's clock gives them. */
const coarse = (timeMs: number): number => Math.round(timeMs * 10) / 10;

export class LongStream {
  /** What has been sent so far, to check a reader against. */
  readonly sent = { frames: 0, draws: 0, links: 0, hitchFrameNumbers: [] as number[], compileHitches: 0 };
  readonly #between = createRandom(1).between;
  readonly #textureIds: number[] = [];
  readonly #timeOriginMs: number;
  #sequence = 0;
  #lastId = MINIMAP_ID;
  #nowMs = 0;

  constructor(timeOriginMs = 0) {
    this.#timeOriginMs = timeOriginMs;
  }

  *batches(minutes: number): Generator<Batch> {
    for (let frames = 0; frames < minutes * FRAMES_PER_MINUTE; frames += FRAMES_PER_BATCH) yield this.next();
  }

  /** Half a second. */
  next(): Batch {
    const sequence = this.#sequence++;
    const batch = { ...syntheticBatch([]), sequence };
    // The background refuses a page that claims another's origin.
    Object.assign(batch.document!, { url: 'about:game', timeOriginMs: this.#timeOriginMs });
    if (sequence === 0) this.#load(batch.events);
    else Object.assign(batch, { document: undefined, events: [] });
    for (let frame = 0; frame < FRAMES_PER_BATCH; frame++) this.#addFrame(batch);
    if (sequence % BATCHES_PER_STREAMED_TEXTURE === 1) {
      batch.events.push(this.#texture(this.#textureIds.shift()!, true), this.#newTexture());
    }
    const sums = { type: 'tally', calls: FRAMES_PER_BATCH, frames: FRAMES_PER_BATCH, durationMs: 3 } as const;
    batch.events.push(
      { ...VIDEO, ...sums, bytes: FRAMES_PER_BATCH * VIDEO_BYTES },
      { ...MINIMAP, ...sums, bytes: FRAMES_PER_BATCH * MINIMAP_BYTES },
      this.#resources(sequence % BATCHES_PER_USE_TABLE === 0),
    );
    return batch;
  }

  #load(events: CaptureEvent[]): void {
    events.push({ type: 'stack', id: STACK_ID, text: 'Error\n    at draw (about:game.js:10:5)' });
    events.push(this.#texture(VIDEO_ID, false), this.#texture(MINIMAP_ID, false));
    for (let count = 0; count < TEXTURES_IN_USE; count++) events.push(this.#newTexture());
    for (let count = 0; count < LOADING_PROGRAMS; count++) events.push(...this.#newProgram());
  }

  #texture(id: number, isDeleted: boolean): CaptureEvent {
    const facts = { target: 0x0de1, format: 0x8058, width: 512, height: 512, bytes: TEXTURE_BYTES };
    const life = isDeleted ? { deletedAtMs: this.#nowMs } : { createdAtMs: this.#nowMs };
    return { type: 'texture', id, ...SITE, source: 'image', ...facts, ...life, isDeleted };
  }

  #newTexture(): CaptureEvent {
    this.#textureIds.push(++this.#lastId);
    return this.#texture(this.#lastId, false);
  }

  #newProgram(): CaptureEvent[] {
    const id = (this.#lastId += 3) - 2;
    const name = `Material${this.sent.links++ % 40}\n#define LIGHTS ${this.sent.links}`;
    return newProgram(id, name, this.#nowMs, { afterMs: 2, gpuMs: 0.1 });
  }

  #addFrame({ frames, work, events }: Batch): void {
    const { sent } = this;
    const number = ++sent.frames;
    const startMs = this.#nowMs;
    const draws = Math.round(600 + 300 * Math.sin(number / 2000) + this.#between(-40, 40));
    const counters = {
      ...emptyCounters(),
      draws,
      subDraws: draws,
      primitives: Math.round(draws * this.#between(900, 1100)),
      clears: 3,
      textureBinds: Math.round(draws * this.#between(0.7, 0.9)),
      programChanges: Math.round(this.#between(60, 90)),
      stateChanges: Math.round(draws * this.#between(1, 1.5)),
      links: number === 1 ? LOADING_PROGRAMS : 0,
      uploads: Math.round(this.#between(20, 40)),
      uploadBytes: VIDEO_BYTES + MINIMAP_BYTES + 16 * Math.round(this.#between(2000, 9000)),
      uploadMs: coarse(this.#between(0.1, 0.6)),
    };
    const stallMs = number % FRAMES_PER_HITCH === FRAMES_PER_HITCH / 2 ? coarse(this.#between(60, 250)) : 0;
    events.push(
      { type: 'mark', atMs: startMs, name: 'game loop: update' },
      { type: 'call', ...VIDEO, ...NO_PROGRAM, atMs: startMs, durationMs: 0.1, bytes: VIDEO_BYTES },
    );
    if (stallMs > 0 && sent.hitchFrameNumbers.push(number) % HITCHES_PER_COMPILE === 0) {
      sent.compileHitches++;
      Object.assign(counters, { links: 1, compileMs: stallMs });
      events.push(...this.#newProgram());
      const wait = { kind: 'compile', method: 'getProgramParameter', textureId: 0, source: '' } as const;
      const cost = { atMs: roundMs(startMs + 0.6), durationMs: stallMs, bytes: 0 };
      events.push({ type: 'call', ...SITE, ...wait, ...cost, programId: this.#lastId - 2, shaderId: 0 });
    } else if (stallMs > 0) {
      events.push({ type: 'longScript', atMs: startMs, durationMs: stallMs, invoker: 'tick', stackId: 0 });
    }
    const intervalMs = coarse(this.#between(16, 17.3) + stallMs);
    frames.push(
      number,
      startMs,
      intervalMs,
      coarse(this.#between(3, 7) + stallMs),
      intervalMs,
      FrameFlag.asked,
    );
    work.push(number, CONTEXT_ID, roundMs(this.#between(4, 9)), ...WORK_COUNTERS.map((key) => counters[key]));
    sent.draws += draws;
    this.#nowMs = roundMs(startMs + intervalMs);
  }

  #resources(hasUses: boolean): CaptureEvent {
    const bufferBytes = 40_000_000 + 16 * Math.round(this.#between(0, 100_000));
    const uses = hasUses
      ? this.#textureIds.flatMap((id) => [
          id,
          ...[2000, 900].map((most) => Math.round(this.#between(1, most))),
        ])
      : undefined;
    const memory: [number, number, number] = [TEXTURES_IN_USE * TEXTURE_BYTES, 0, bufferBytes];
    const report = { id: CONTEXT_ID, atMs: this.#nowMs, memory, draws: this.sent.draws, uses };
    return { type: 'resources', contexts: [report] };
  }
}
