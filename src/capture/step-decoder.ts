import type {
  Attachment,
  Block,
  BufferUse,
  Draw,
  DrawState,
  Geometry,
  InspectedFrame,
  Step,
  Target,
  TextureBinding,
} from './inspection.ts';
import type { Context, Program, Stack, Texture } from './model.ts';
import { CaptureError, type EventOf } from './schema.ts';
import { StepKind } from './tables.ts';

export interface References {
  program(id: number): Program | undefined;
  stack(id: number): Stack | undefined;
  texture(id: number, context: Context): Texture;
}

interface Uniforms {
  names: string[];
  slots: Map<number, number>;
  values: (number[] | undefined)[];
}

/** Hundreds for each of the most steps that an inspection has. A small file could otherwise fill the memory. */
const MAX_UNIFORM_CELLS = 50_000_000;
const EMPTY: number[] = [];

/** Turns the lists of inspection-schema.ts into steps. Frames must be decoded in order. */
export class StepDecoder {
  readonly #names: readonly string[];
  readonly #lists: readonly number[][];
  readonly #references: References;
  readonly #context: Context;
  readonly #uniformsByProgram = new Map<number, Uniforms>();
  #uniformCells = 0;

  constructor(
    names: readonly string[],
    lists: readonly number[][],
    references: References,
    context: Context,
  ) {
    this.#names = names;
    this.#lists = lists;
    this.#references = references;
    this.#context = context;
  }

  frame(encoded: EventOf<'inspection'>['frames'][number]): InspectedFrame {
    const steps: Step[] = [];
    const draws: Draw[] = [];
    for (const listIndex of encoded.steps) {
      const step = this.#step(this.#list(listIndex), steps.length, draws.length);
      steps.push(step);
      if (step.kind === 'draw') draws.push(step);
    }
    for (let row = 0; row < encoded.gpuTimes.length; row += 2) {
      const [step, gpuMs] = [steps[encoded.gpuTimes[row]!], encoded.gpuTimes[row + 1]!];
      if (step) step.gpuMs = gpuMs < 0 ? null : gpuMs;
    }
    const calls: InspectedFrame['calls'] = [];
    for (let row = 0; row < encoded.calls.length; row += 3) {
      const [method, count = 0, redundant = 0] = encoded.calls.slice(row, row + 3);
      calls.push({ method: this.#name(method), count, redundant });
    }
    calls.sort((a, b) => b.count - a.count);
    return { number: encoded.number, steps, draws, calls, omittedSteps: encoded.omittedSteps };
  }

  #step(cells: number[], index: number, drawIndex: number): Step {
    if (cells[0] === StepKind.draw) return this.#draw(cells, index, drawIndex);
    const [kind, first, second = 0, third = 0, fourth] = cells;
    if (kind === StepKind.clear) {
      return {
        kind: 'clear',
        index,
        target: this.#target(first),
        buffers: second,
        settings: this.#list(third),
        isScissored: fourth === 1,
      };
    }
    const method = this.#name(first);
    return kind === StepKind.read
      ? {
          kind: 'read',
          index,
          method,
          source: this.#target(second),
          target: third ? this.#target(third) : undefined,
        }
      : { kind: 'textureWrite', index, method, texture: this.#references.texture(second, this.#context) };
  }

  #draw(cells: number[], index: number, drawIndex: number): Draw {
    const programId = cells[2] ?? 0;
    const range = this.#list(cells[9]);
    const uniforms = this.#applyUniforms(programId, this.#list(cells[10]));
    return {
      kind: 'draw',
      index,
      drawIndex,
      method: this.#name(cells[1]),
      program: this.#references.program(programId),
      target: this.#target(cells[3]),
      viewport: this.#list(cells[4]),
      state: this.#state(cells[5]),
      textures: this.#textures(cells[6]),
      blocks: this.#blocks(cells[7]),
      geometry: this.#geometry(cells[8]),
      uniformNames: uniforms.names,
      values: uniforms.values,
      mode: range[0] ?? 0,
      indexType: range[1] ?? 0,
      first: range[2] ?? 0,
      count: range[3] ?? 0,
      instances: range[4] ?? 1,
      subDraws: range[5] ?? 1,
      isFeedback: range[6] === 1,
      stack: this.#references.stack(cells[11] ?? 0),
      bounds: undefined,
      gpuMs: undefined,
    };
  }

  #applyUniforms(programId: number, changes: number[]): Uniforms {
    let uniforms = this.#uniformsByProgram.get(programId);
    if (!uniforms)
      this.#uniformsByProgram.set(programId, (uniforms = { names: [], slots: new Map(), values: [] }));
    this.#uniformCells += changes.length > 0 ? changes.length + uniforms.values.length : 0;
    if (this.#uniformCells > MAX_UNIFORM_CELLS)
      throw new CaptureError('an inspection holds more uniform values than any frame has');
    if (changes.length > 0) uniforms.values = uniforms.values.slice();
    for (let cell = 0; cell < changes.length; cell += 2) {
      const name = changes[cell]!;
      if (!uniforms.slots.has(name)) uniforms.slots.set(name, uniforms.names.push(this.#name(name)) - 1);
      uniforms.values[uniforms.slots.get(name)!] = this.#list(changes[cell + 1]);
    }
    return uniforms;
  }

  readonly #target = this.#once(([framebufferId, hasDepth, hasStencil, , ...cells]): Target => {
    const attachments: Attachment[] = [];
    for (let row = 0; row < cells.length; row += 3) {
      const [point = 0, textureId = 0, imageId = 0] = cells.slice(row, row + 3);
      attachments.push({ point, texture: this.#texture(textureId), imageId });
    }
    return { isCanvas: !framebufferId, hasDepth: hasDepth === 1, hasStencil: hasStencil === 1, attachments };
  });

  readonly #state = this.#once(([blend, depth, stencil, cull, scissor, colorMask, raster]): DrawState => ({
    blend: this.#list(blend),
    depth: this.#list(depth),
    stencil: this.#list(stencil),
    cull: this.#list(cull),
    scissor: this.#list(scissor),
    colorMask: this.#list(colorMask),
    raster: this.#list(raster),
  }));

  readonly #binding = this.#once(([name, textureId = 0, target = 0, sampling]): TextureBinding => ({
    name: this.#name(name),
    texture: this.#texture(textureId),
    target,
    sampling: this.#list(sampling),
  }));
  readonly #textures = this.#once((bindings) => bindings.map(this.#binding));

  readonly #bufferUse = this.#once(([bufferId = 0, offset = 0, version = 0]): BufferUse => ({
    bufferId,
    offset,
    version,
  }));
  readonly #block = this.#once(([name, use]): Block => ({ name: this.#name(name), ...this.#bufferUse(use) }));
  readonly #blocks = this.#once((blocks) => blocks.map(this.#block));

  readonly #layout = this.#once((attributes) => attributes.map((attribute) => this.#list(attribute)));
  readonly #buffers = this.#once((uses) => uses.map(this.#bufferUse));
  readonly #geometry = this.#once(([layout, buffers, indexes]): Geometry => ({
    layout: this.#layout(layout),
    buffers: this.#buffers(buffers),
    indexes: indexes ? this.#bufferUse(indexes) : undefined,
  }));

  /** Each list is decoded once, which is what makes equal values the same object. */
  #once<Value>(decode: (cells: number[]) => Value): (listIndex: number | undefined) => Value {
    const decoded = new Map<number | undefined, Value>();
    return (listIndex) => {
      let value = decoded.get(listIndex);
      if (value === undefined) decoded.set(listIndex, (value = decode(this.#list(listIndex))));
      return value;
    };
  }

  #texture(id: number): Texture | undefined {
    return id ? this.#references.texture(id, this.#context) : undefined;
  }

  #list(index = 0): number[] {
    return this.#lists[index] ?? EMPTY;
  }

  #name(index = -1): string {
    return this.#names[index] ?? '';
  }
}
