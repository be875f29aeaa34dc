import type {
  Context,
  LoggedCall,
  Pipeline,
  Program,
  RecordedDocument,
  Stack,
  Tally,
  Texture,
  TimedCall,
} from './model.ts';
import { NumberColumn } from './number-column.ts';
import type { Packing } from './packed-timeline.ts';
import type { EventOf } from './schema.ts';
import { CALL_OP_COUNT, CallOp, INTEGERS_PER_CALL } from './tables.ts';
import type { TextureReader } from './texture-reader.ts';

/** A call that builds a program stays apart from others, since it may learn which program only later. */
export const CALL_PACKING: Packing<TimedCall> = {
  fields: ['atMs', 'durationMs', 'bytes'],
  keyOf(call) {
    const { context, kind, method, texture, source, url, stack, imageSize, program } = call;
    if (kind === 'compile') return call;
    return `${context.index} ${kind} ${method} ${texture?.id} ${stack?.index} ${program?.index} ${imageSize?.[0]} ${imageSize?.[1]} ${source} ${url}`;
  },
};

/** What the document's ids stand for. */
interface Known {
  contexts: ReadonlyMap<number, Context>;
  programs: ReadonlyMap<number, Program>;
  pipelines: ReadonlyMap<number, Pipeline>;
  textures: TextureReader;
}

/** Reads one document's timed calls, their sums, and its logs of single calls. */
export class CallReader {
  /** The start and end of the batch's frames, which date what has no time of its own. */
  batchSpanMs = [0, 1];
  readonly #document: RecordedDocument;
  readonly #known: Known;
  readonly #tallies = new Map<string, Tally>();
  readonly #programsByShader = new Map<number, Program>();
  /** A shader is compiled, and often waited for, before any program owns it. */
  readonly #unclaimedShaderCalls = new Map<number, TimedCall[]>();

  constructor(document: RecordedDocument, known: Known) {
    this.#document = document;
    this.#known = known;
  }

  claimShaders(event: EventOf<'link'>, program: Program): void {
    for (const shaderId of [event.vertexShaderId, event.fragmentShaderId]) {
      if (shaderId === 0) continue;
      this.#programsByShader.set(shaderId, program);
      for (const call of this.#unclaimedShaderCalls.get(shaderId) ?? []) {
        call.program = program;
        program.calls.push(call);
      }
      this.#unclaimedShaderCalls.delete(shaderId);
    }
  }

  addCall(event: EventOf<'call'>, context: Context, stack: Stack | undefined, atMs: number): void {
    const program = this.#known.programs.get(event.programId) ?? this.#programsByShader.get(event.shaderId);
    const { kind, method, source, url, durationMs, bytes, imageSize } = event;
    const texture = this.#textureOf(event, context);
    // Spelled out, since a video makes one in every frame and a spread takes many times as long.
    const call = {
      context,
      kind,
      method,
      source,
      url,
      stack,
      texture,
      atMs,
      durationMs,
      bytes,
      imageSize,
      program,
    };
    this.#document.calls.add(call);
    if (call.kind === 'compile') this.#document.compileCalls.push(call);
    program?.calls.push(call);
    if (program || event.shaderId === 0) return;
    const unclaimed = this.#unclaimedShaderCalls.get(event.shaderId);
    if (unclaimed) unclaimed.push(call);
    else this.#unclaimedShaderCalls.set(event.shaderId, [call]);
  }

  addTally(event: EventOf<'tally'>, context: Context, stack: Stack | undefined): void {
    const { kind, method, source, url } = event;
    const subject = { context, kind, method, source, url, stack, texture: this.#textureOf(event, context) };
    const key = `${event.contextId} ${event.textureId} ${event.kind} ${event.method}`;
    let tally = this.#tallies.get(key);
    if (!tally) {
      const history = { startMs: new NumberColumn(), endMs: new NumberColumn(), calls: new NumberColumn() };
      tally = { ...subject, calls: 0, frames: 0, durationMs: 0, bytes: 0, history };
      subject.texture?.tallies.push(tally);
      this.#tallies.set(key, tally);
      subject.context.tallies.push(tally);
    }
    Object.assign(tally, subject);
    tally.calls += event.calls;
    tally.frames += event.frames;
    tally.durationMs += event.durationMs;
    tally.bytes += event.bytes;
    if (!subject.texture) return;
    tally.history.startMs.push(this.batchSpanMs[0]!);
    tally.history.endMs.push(this.batchSpanMs[1]!);
    tally.history.calls.push(event.calls);
  }

  #textureOf({ textureId }: EventOf<'call' | 'tally'>, context: Context): Texture | undefined {
    return textureId ? this.#known.textures.texture(textureId, context) : undefined;
  }

  readLog(cells: readonly number[]): LoggedCall[] {
    const calls: LoggedCall[] = [];
    for (let row = 0; row < cells.length; row += INTEGERS_PER_CALL) {
      const [head = 0, id = 0, first = 0, second = 0] = cells.slice(row, row + INTEGERS_PER_CALL);
      const context = this.#known.contexts.get(Math.floor(head / CALL_OP_COUNT));
      const op = head % CALL_OP_COUNT;
      if (!context) continue;
      if (op === CallOp.bindTexture) {
        calls.push({
          context,
          op: 'bindTexture',
          texture: this.#known.textures.known(id) ?? null,
          unit: first,
        });
      } else if (op === CallOp.useProgram) {
        calls.push({ context, op: 'useProgram', program: this.#known.programs.get(id) ?? null });
      } else {
        const [instances, subDraws] = op === CallOp.draw ? [second, 1] : [1, second];
        calls.push({
          context,
          op: 'draw',
          pipeline: this.#known.pipelines.get(id),
          vertices: first,
          instances,
          subDraws,
        });
      }
    }
    return calls;
  }
}
