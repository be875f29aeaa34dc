import { StepKind } from '../../capture/tables.ts';
import type { DrawCall } from './draw-call.ts';
import type { ListTable } from './list-table.ts';
import type { BoundTexture, Mirror } from './mirror.ts';
import type { ProgramMirror } from './program-mirror.ts';
import { numberOf } from './settings.ts';

/** A stack costs as much as logging ten draws, and an engine's draws nearly all have the same one. */
const MAX_STACKS = 300;

/** Writes the mirrored state at a call as one of the steps of inspection-schema.ts. Each method returns its list. */
export class StepEncoder {
  readonly #mirror: Mirror;
  readonly #table: ListTable;
  readonly #canvasAttributes: WebGLContextAttributes;
  #settings = { revision: -1, viewport: 0, state: 0 };
  #site = { program: undefined as unknown, target: 0, stackId: 0 };
  #stackCount = 0;

  constructor(mirror: Mirror, table: ListTable) {
    this.#mirror = mirror;
    this.#table = table;
    this.#canvasAttributes = mirror.gl.getContextAttributes() ?? {};
  }

  draw(method: string, call: DrawCall, textures: readonly BoundTexture[]): number {
    const [mirror, table] = [this.#mirror, this.#table];
    const { program, settings, context } = mirror;
    if (settings.revision !== this.#settings.revision) {
      const state = table.list(settings.drawState().map((group) => table.list(group)));
      this.#settings = { revision: settings.revision, viewport: table.list(settings.get('VIEWPORT')), state };
    }
    const target = this.#target('draw');
    if ((program !== this.#site.program || target !== this.#site.target) && this.#stackCount++ < MAX_STACKS)
      this.#site = { program, target, stackId: context.journal.stackId() };
    const { mode, indexType, first, count, instances, subDraws } = call;
    return table.list([
      StepKind.draw,
      table.name(method),
      context.programs.knownProgram(program?.object)?.id ?? 0,
      target,
      this.#settings.viewport,
      this.#settings.state,
      table.list(
        textures.map(({ name, textureId, target, sampling }) =>
          table.list([table.name(name), textureId, target, table.list(sampling)]),
        ),
      ),
      this.#blocks(program),
      this.#geometry(program, indexType !== 0),
      table.list([mode, indexType, first, count, instances, subDraws, Number(mirror.isFeedback)]),
      this.#changedUniforms(program),
      this.#stackCount > MAX_STACKS ? 0 : this.#site.stackId,
    ]);
  }

  clear(method: string, args: readonly unknown[]): number {
    const { gl, settings } = this.#mirror;
    const bitsByBuffer = new Map<unknown, number>([
      [gl.COLOR, gl.COLOR_BUFFER_BIT],
      [gl.DEPTH, gl.DEPTH_BUFFER_BIT],
      [gl.STENCIL, gl.STENCIL_BUFFER_BIT],
      [gl.DEPTH_STENCIL, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT],
    ]);
    const bits = method === 'clear' ? numberOf(args[0]) : (bitsByBuffer.get(args[0]) ?? 0);
    const values =
      method === 'clear'
        ? settings.get('COLOR_CLEAR_VALUE', 'DEPTH_CLEAR_VALUE', 'STENCIL_CLEAR_VALUE')
        : args
            .flatMap((arg) =>
              typeof arg === 'object'
                ? (Array.prototype.slice.call(arg ?? [], 0, 4) as unknown[])
                : (arg ?? []),
            )
            .map(numberOf);
    const box = settings.isOn(gl.SCISSOR_TEST) ? settings.get('SCISSOR_BOX') : [];
    const list = this.#table.list([...values, ...settings.get('COLOR_WRITEMASK', 'DEPTH_WRITEMASK'), ...box]);
    return this.#table.list([StepKind.clear, this.#target('draw'), bits, list, Number(box.length > 0)]);
  }

  read(method: string): number {
    const source = this.#target(
      /Blob|DataURL/.test(method) ? 'canvas' : method.endsWith('Query') ? 'draw' : 'read',
    );
    const target = method === 'blitFramebuffer' ? this.#target('draw') : 0;
    return this.#table.list([StepKind.read, this.#table.name(method), source, target]);
  }

  textureWrite(method: string, textureId: number): number {
    return this.#table.list([StepKind.textureWrite, this.#table.name(method), textureId]);
  }

  /** After steps have been dropped, the next draw of each program must carry all of its uniforms. */
  restateUniforms(): void {
    for (const { writes, changedNames } of this.#mirror.programs.values())
      for (const name of writes.keys()) changedNames.add(name);
  }

  #target(use: 'draw' | 'read' | 'canvas'): number {
    const [mirror, table] = [this.#mirror, this.#table];
    const gl = mirror.gl;
    const framebuffer = use === 'canvas' ? null : mirror.bindings.framebuffer(use);
    if (!framebuffer)
      return table.list([0, Number(this.#canvasAttributes.depth), Number(this.#canvasAttributes.stencil), 0]);
    const { attachments } = mirror.context.framebuffer(framebuffer)!;
    const has = (point: number): number =>
      Number(attachments.has(point) || attachments.has(gl.DEPTH_STENCIL_ATTACHMENT));
    const cells = [
      mirror.idOf(framebuffer),
      has(gl.DEPTH_ATTACHMENT),
      has(gl.STENCIL_ATTACHMENT),
      table.list([...(mirror.attachedParts.get(framebuffer)?.values() ?? [])].flat()),
    ];
    for (const [point, image] of attachments)
      cells.push(point, 'sampling' in image && 'id' in image ? Number(image.id) : 0, mirror.idOf(image));
    return table.list(cells);
  }

  #bufferUse(buffer: WebGLBuffer | null, offset: number): number {
    return this.#table.list([this.#mirror.idOf(buffer), offset, this.#mirror.bufferVersions.of(buffer)]);
  }

  #blocks(program: ProgramMirror | undefined): number {
    const table = this.#table;
    return table.list(
      (program?.blocks ?? []).map(({ name, binding }) => {
        const { buffer, offset } = this.#mirror.bindings.blockBuffer(binding);
        return table.list([table.name(name), this.#bufferUse(buffer, offset)]);
      }),
    );
  }

  #geometry(program: ProgramMirror | undefined, isIndexed: boolean): number {
    const [{ gl, vertexInputs, bindings }, table] = [this.#mirror, this.#table];
    const layout: number[] = [];
    const buffers: number[] = [];
    for (const location of program?.attributeLocations ?? []) {
      const source = vertexInputs.source(location);
      const values = vertexInputs.constants.get(location);
      if (source) {
        layout.push(table.list(source.format));
        buffers.push(this.#bufferUse(source.buffer, source.offset));
      } else if (values)
        program?.write(`attribute ${location}`, { method: 'vertexAttrib', values, isTransposed: false });
    }
    const indexes = isIndexed ? this.#bufferUse(bindings.buffer(gl.ELEMENT_ARRAY_BUFFER), 0) : 0;
    return table.list([table.list(layout), table.list(buffers), indexes]);
  }

  #changedUniforms(program: ProgramMirror | undefined): number {
    if (!program || program.changedNames.size === 0) return 0;
    const cells: number[] = [];
    for (const name of program.changedNames)
      cells.push(this.#table.name(name), this.#table.list(program.writes.get(name)!.values));
    program.changedNames.clear();
    return this.#table.list(cells);
  }
}
