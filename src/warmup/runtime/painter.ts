/**
 * Draws one primitive in a pipeline's state, which is what makes a driver build the pipeline.
 * The vertex shader runs on made-up inputs. The scissor keeps the fragment shader from running, since zero
 * attributes don't: a position can come from `gl_VertexID`, and a point always has a size.
 */
import { pipelineSwitches } from '../../capture/warmup-protocol.ts';
import type { ListedProgram, ListedState } from '../types.ts';
import { BorrowedState } from './borrowed-state.ts';
import * as GL from './enums.ts';
import type { Gl } from './own-gl.ts';
import type { Slot } from './plan.ts';
import { SAMPLER_KINDS, StandIns } from './stand-ins.ts';

const VERTEX_COUNT = 3;
const INTEGER_ATTRIBUTE = 2;

type AttributeRow = [number, number, number, number, number, number];

/** For each face: its function, reference and mask, then its three operations. */
const STENCIL_FACES = [
  [
    GL.FRONT,
    GL.STENCIL_FUNC,
    GL.STENCIL_REF,
    GL.STENCIL_VALUE_MASK,
    GL.STENCIL_FAIL,
    GL.STENCIL_PASS_DEPTH_FAIL,
    GL.STENCIL_PASS_DEPTH_PASS,
  ],
  [
    GL.BACK,
    GL.STENCIL_BACK_FUNC,
    GL.STENCIL_BACK_REF,
    GL.STENCIL_BACK_VALUE_MASK,
    GL.STENCIL_BACK_FAIL,
    GL.STENCIL_BACK_PASS_DEPTH_FAIL,
    GL.STENCIL_BACK_PASS_DEPTH_PASS,
  ],
] as const;

export class Painter {
  readonly borrowed: BorrowedState;
  readonly standIns: StandIns;
  readonly #gl: Gl;
  readonly #isWebGl2: boolean;

  constructor(gl: Gl, isWebGl2: boolean) {
    this.#gl = gl;
    this.#isWebGl2 = isWebGl2;
    this.borrowed = new BorrowedState(gl);
    this.standIns = new StandIns(gl, this.borrowed, isWebGl2);
  }

  /** False while the page is in the middle of something that a draw would disturb, or that can't be put back. */
  canDraw(): boolean {
    const gl = this.#gl;
    const current = gl.getParameter(GL.CURRENT_PROGRAM) as WebGLProgram | null;
    if (
      current &&
      (gl.getProgramParameter(current, GL.DELETE_STATUS) || !gl.getProgramParameter(current, GL.LINK_STATUS))
    )
      return false;
    const counters = [
      GL.ANY_SAMPLES_PASSED,
      GL.ANY_SAMPLES_PASSED_CONSERVATIVE,
      GL.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN,
    ];
    return !(
      this.#isWebGl2 &&
      (gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE) ||
        counters.some((target) => gl.getQuery(target, GL.CURRENT_QUERY)))
    );
  }

  /** `mayUseCanvas`: marking the canvas as drawn on would not change what it shows. */
  draw(slot: Slot, pipeline: ListedState, mayUseCanvas: boolean): void {
    const program = slot.program!;
    const { borrowed: state, standIns } = this;
    if (mayUseCanvas && pipeline.target.length === 0) standIns.bindTarget(null);
    else standIns.bindStandIn(pipeline.target);
    // The viewport lies beside the scissor, since a driver may skip a draw if either is empty.
    // Points and lines can reach past a viewport, so theirs is empty all the same.
    const sidePx = pipeline.mode < GL.TRIANGLES ? 0 : 1;
    state.enable(GL.SCISSOR_TEST, true);
    state.set('scissor', [], [GL.SCISSOR_BOX], [0, 0, sidePx, sidePx]);
    state.set('viewport', [], [GL.VIEWPORT], [1, 0, 1, 1]);
    state.set('useProgram', [], [GL.CURRENT_PROGRAM], [program]);
    this.#setFixedFunctions(pipeline);
    this.#setLayout(pipeline.layout);
    if (this.#isWebGl2) this.#bindUniformBlocks(program);
    const samplerUndos: (() => void)[] = [];
    try {
      this.#bindSamplers(program, Boolean(slot.owner), samplerUndos);
      const isCapturing = this.#beginFeedback(slot.listed, pipeline.mode);
      this.#gl.drawArrays(pipeline.mode, 0, VERTEX_COUNT);
      if (isCapturing) this.#gl.endTransformFeedback();
    } finally {
      for (const undo of samplerUndos) undo();
    }
  }

  #setFixedFunctions({ blend, depth, stencil, cull, colorMask, switches }: ListedState): void {
    const state = this.borrowed;
    for (const capability of pipelineSwitches(this.#isWebGl2))
      state.enable(capability, switches.includes(capability));
    state.set('colorMask', [], [GL.COLOR_WRITEMASK], colorMask);
    state.enable(GL.BLEND, blend.length);
    state.enable(GL.DEPTH_TEST, depth.length);
    state.enable(GL.CULL_FACE, cull.length);
    state.enable(GL.STENCIL_TEST, stencil.length);
    if (blend.length > 0) {
      const factors = [GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA];
      state.set('blendFuncSeparate', [], factors, blend.slice(0, 4));
      state.set(
        'blendEquationSeparate',
        [],
        [GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA],
        blend.slice(4),
      );
    }
    if (depth.length > 0) {
      state.set('depthFunc', [], [GL.DEPTH_FUNC], [depth[0]]);
      state.set('depthMask', [], [GL.DEPTH_WRITEMASK], [depth[1]]);
    }
    if (cull.length > 0) {
      state.set('cullFace', [], [GL.CULL_FACE_MODE], [cull[0]]);
      state.set('frontFace', [], [GL.FRONT_FACE], [cull[1]]);
    }
    if (stencil.length === 0) return;
    STENCIL_FACES.forEach(([face, ...parameters], side) => {
      const [test, ...operations] = stencil.slice(side * 4, side * 4 + 4);
      state.set('stencilFuncSeparate', [face], parameters.slice(0, 3), [test, 0, 0xff]);
      state.set('stencilOpSeparate', [face], parameters.slice(3), operations);
    });
  }

  #setLayout(layout: number[][]): void {
    const gl = this.#gl;
    const point = (): void => {
      for (const [index, size, type, normalized, stride, divisor] of layout as AttributeRow[]) {
        gl.enableVertexAttribArray(index);
        if (normalized === INTEGER_ATTRIBUTE) gl.vertexAttribIPointer(index, size, type, stride, 0);
        else gl.vertexAttribPointer(index, size, type, normalized > 0, stride, 0);
        gl.vertexAttribDivisor?.(index, divisor);
      }
    };
    this.standIns.buffer(GL.ARRAY_BUFFER, GL.ARRAY_BUFFER_BINDING);
    if ('createVertexArray' in (gl as object)) {
      this.standIns.object('VertexArray', layout, (vertexArray, isNew) => {
        this.borrowed.set('bindVertexArray', [], [GL.VERTEX_ARRAY_BINDING], [vertexArray]);
        if (isNew) point();
      });
      return;
    }
    // WebGL 1 without vertex array objects has only the page's own attributes to draw with.
    for (let index = gl.getParameter(GL.MAX_VERTEX_ATTRIBS) as number; index--;) {
      if (
        !gl.getVertexAttrib(index, GL.VERTEX_ATTRIB_ARRAY_ENABLED) &&
        !layout.some((row) => row[0] === index)
      )
        continue;
      this.borrowed.keep(index, () => this.#saveAttribute(index));
      gl.disableVertexAttribArray(index);
    }
    point();
  }

  #saveAttribute(index: number): () => void {
    const gl = this.#gl;
    const read = (name: number): never => gl.getVertexAttrib(index, name) as never;
    const isEnabled: boolean = read(GL.VERTEX_ATTRIB_ARRAY_ENABLED);
    const buffer: WebGLBuffer | null = read(GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    const divisor: number = 'vertexAttribDivisor' in gl ? read(GL.VERTEX_ATTRIB_ARRAY_DIVISOR) : 0;
    const pointer = [
      read(GL.VERTEX_ATTRIB_ARRAY_SIZE),
      read(GL.VERTEX_ATTRIB_ARRAY_TYPE),
      read(GL.VERTEX_ATTRIB_ARRAY_NORMALIZED),
      read(GL.VERTEX_ATTRIB_ARRAY_STRIDE),
      buffer ? gl.getVertexAttribOffset(index, GL.VERTEX_ATTRIB_ARRAY_POINTER) : 0,
    ] as const;
    return () => {
      gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(index, ...pointer);
      gl.vertexAttribDivisor?.(index, divisor);
      if (isEnabled) gl.enableVertexAttribArray(index);
      else gl.disableVertexAttribArray(index);
    };
  }

  /** Samplers of different types may not share a unit, so each type gets one for the draw. */
  #bindSamplers(program: WebGLProgram, isPagesOwn: boolean, undos: (() => void)[]): void {
    const gl = this.#gl;
    const types: number[] = [];
    for (let index = gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS) as number; index-- > 0;) {
      const { name, type, size } = gl.getActiveUniform(program, index)!;
      if (!SAMPLER_KINDS[type]) continue;
      if (!types.includes(type)) this.standIns.sampled(types.push(type) - 1, type);
      for (let element = 0; element < size; element++) {
        const location = gl.getUniformLocation(program, name.replace(/\[0]$/, `[${element}]`));
        if (!location) continue;
        // Asking waits for the GPU process, and only the page would have changed it.
        const unit = isPagesOwn ? (gl.getUniform(program, location) as number) : 0;
        undos.push(() => gl.uniform1i(location, unit));
        gl.uniform1i(location, types.indexOf(type));
      }
    }
  }

  #bindUniformBlocks(program: WebGLProgram): void {
    const gl = this.#gl;
    const blocks = Array.from(
      { length: gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) as number },
      (_, block) =>
        [GL.UNIFORM_BLOCK_BINDING, GL.UNIFORM_BLOCK_DATA_SIZE].map(
          (name) => gl.getActiveUniformBlockParameter(program, block, name) as number,
        ),
    );
    const bytes = Math.max(...blocks.map((block) => block[1]!));
    for (const [point = 0] of blocks) {
      const zeros = this.standIns.buffer(GL.UNIFORM_BUFFER, GL.UNIFORM_BUFFER_BINDING, bytes);
      this.borrowed.keep(point, () => {
        const [buffer, start, size] = [
          GL.UNIFORM_BUFFER_BINDING,
          GL.UNIFORM_BUFFER_START,
          GL.UNIFORM_BUFFER_SIZE,
        ].map((name): unknown => gl.getIndexedParameter(name, point)) as [WebGLBuffer | null, number, number];
        return () =>
          buffer && size
            ? gl.bindBufferRange(GL.UNIFORM_BUFFER, point, buffer, start, size)
            : gl.bindBufferBase(GL.UNIFORM_BUFFER, point, buffer);
      });
      gl.bindBufferBase(GL.UNIFORM_BUFFER, point, zeros);
    }
  }

  /** Drivers build another pipeline for a draw that captures. Only the three plain modes can capture. */
  #beginFeedback({ varyings, bufferMode }: ListedProgram, mode: number): boolean {
    if (varyings.length === 0 || ![GL.POINTS, GL.LINES, GL.TRIANGLES].includes(mode)) return false;
    const gl = this.#gl;
    const bufferCount = bufferMode === GL.SEPARATE_ATTRIBS ? varyings.length : 1;
    const buffers = Array.from({ length: bufferCount }, (_, index) =>
      this.standIns.buffer(GL.TRANSFORM_FEEDBACK_BUFFER, GL.TRANSFORM_FEEDBACK_BUFFER_BINDING, 0, index),
    );
    this.standIns.object('TransformFeedback', [], (feedback) =>
      this.borrowed.set(
        'bindTransformFeedback',
        [GL.TRANSFORM_FEEDBACK],
        [GL.TRANSFORM_FEEDBACK_BINDING],
        [feedback],
      ),
    );
    buffers.forEach((buffer, index) => gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, index, buffer));
    gl.beginTransformFeedback(mode);
    return true;
  }
}
