import { BorrowedGl, type ScratchTarget } from '../borrowed-gl.ts';
import type { Mirror } from '../mirror.ts';
import type { LiveDraw } from '../probe.ts';
import type { ProgramMirror } from '../program-mirror.ts';
import { dialectOf, flatFragment } from './glsl/dialect.ts';
import { TINT_RGB } from './overlay.ts';
import { sameLocations, sourcesOf, Twin } from './twin.ts';
import { TwinShelf } from './twin-shelf.ts';
import { UniformValues } from './uniform-values.ts';

/** It is read back in every frame. */
const MAX_SIDE_PX = 1024;
const BLENDABLE_FORMATS = [
  'RGBA',
  'RGB',
  'RGBA8',
  'RGB8',
  'SRGB8_ALPHA8',
  'RGBA16F',
  'R11F_G11F_B10F',
  'RGB10_A2',
] as const;
const TINT = TINT_RGB.map((level) => level / 255);

/** Repeats draws in one colour: into a picture of our own, or over themselves. Each returns false if it can't. */
export class Tinter {
  readonly #mirror: Mirror;
  readonly #borrowed: BorrowedGl;
  readonly #values: UniformValues;
  readonly #shelf = new TwinShelf((page) => ({ twins: [this.#createTwin(page)] as const }));
  #target: ScratchTarget | undefined;
  #hasMarks = false;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    this.#borrowed = new BorrowedGl(mirror.gl, mirror.settings);
    this.#values = new UniformValues(mirror);
  }

  /** The next mark begins a new picture. */
  startFrame(): void {
    this.#hasMarks = false;
  }

  /** For a draw to the canvas. */
  mark(draw: LiveDraw): boolean {
    const [borrowed, { gl, settings, context }] = [this.#borrowed, this.#mirror];
    return this.#repeat(draw, 1, () => {
      const { drawingBufferWidth: width, drawingBufferHeight: height } = context.gl;
      const scale = Math.min(1, MAX_SIDE_PX / Math.max(width, height));
      const target = (this.#target ??= borrowed.createTarget(
        Math.ceil(width * scale),
        Math.ceil(height * scale),
      ));
      const scaled = (box: number[]): number[] =>
        box.map((px, index) => Math.round(px * (index % 2 ? target.height / height : target.width / width)));
      borrowed.drawInto(target);
      if (!this.#hasMarks) {
        borrowed.set('clearColor', ['COLOR_CLEAR_VALUE'], [0, 0, 0, 0]);
        gl.clear(gl.COLOR_BUFFER_BIT);
      }
      this.#hasMarks = true;
      borrowed.set('viewport', ['VIEWPORT'], scaled(settings.get('VIEWPORT')));
      if (!settings.isOn(gl.SCISSOR_TEST)) return;
      borrowed.state.enable(gl.SCISSOR_TEST, true);
      borrowed.set('scissor', ['SCISSOR_BOX'], scaled(settings.get('SCISSOR_BOX')));
    });
  }

  /** For a draw to a target of the page's, which must have one colour image that can be blended. */
  tintInPlace(draw: LiveDraw, alpha: number): boolean {
    const [borrowed, { gl, bindings, context }] = [this.#borrowed, this.#mirror];
    const attachments = [...(context.framebuffer(bindings.framebuffer('draw'))?.attachments ?? [])];
    const colors = attachments.filter(
      ([point]) => point >= gl.COLOR_ATTACHMENT0 && point < gl.DEPTH_ATTACHMENT,
    );
    const [point, { format = 0 } = {}] = colors[0] ?? [];
    const isBlendable =
      BLENDABLE_FORMATS.some((name) => gl[name] === (format & 0xffff)) && format >>> 16 !== gl.FLOAT;
    if (colors.length !== 1 || point !== gl.COLOR_ATTACHMENT0 || !isBlendable) return false;
    return this.#repeat(draw, alpha, () => {
      for (const test of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SAMPLE_ALPHA_TO_COVERAGE])
        borrowed.state.enable(test, false);
      borrowed.state.enable(gl.BLEND, true);
      borrowed.set(
        'blendEquationSeparate',
        ['BLEND_EQUATION_RGB', 'BLEND_EQUATION_ALPHA'],
        [gl.FUNC_ADD, gl.FUNC_ADD],
      );
      borrowed.set(
        'blendFuncSeparate',
        ['BLEND_SRC_RGB', 'BLEND_DST_RGB', 'BLEND_SRC_ALPHA', 'BLEND_DST_ALPHA'],
        [gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
      );
    });
  }

  /** The frame's marks so far. It waits for the GPU, since a late picture would trail what moves. */
  picture(): ImageData | undefined {
    const target = this.#target;
    if (!target || !this.#hasMarks) return undefined;
    return new ImageData(
      new Uint8ClampedArray(this.#borrowed.readNow(target).buffer),
      target.width,
      target.height,
    );
  }

  dispose(): void {
    this.#borrowed.dispose();
  }

  #repeat(draw: LiveDraw, alpha: number, setUp: () => void): boolean {
    const { gl, program, isFeedback } = this.#mirror;
    const entry = program && !isFeedback ? this.#shelf.ready(program) : '';
    if (typeof entry === 'string') return false;
    return this.#borrowed.borrow(() => {
      setUp();
      entry.twins[0].use();
      gl.uniform4fv(entry.twins[0].location('hs_tint'), [...TINT, alpha]);
      draw.repeat();
    });
  }

  #createTwin(page: ProgramMirror): Twin {
    const { vertex } = sourcesOf(this.#mirror, page);
    const fragment = flatFragment(dialectOf(vertex), 'uniform vec4 hs_tint;', 'hs_tint');
    return new Twin(this.#borrowed, this.#values, page, {
      vertex,
      fragment,
      locations: sameLocations(this.#mirror.gl, page),
    });
  }
}
