/**
 * Measures the rectangle of pixels that a draw can touch. The draw is repeated as points, with the page's vertex
 * shader and a new ending that sends every vertex to one pixel of ours, at a depth that falls as it reaches
 * farther towards one side. The depth test keeps the farthest, whose colour says how far. Four sides, four pixels.
 *
 * An edge is rounded to the last pixel whose samples it can cover, so tiles that share an edge share a bound.
 * Limits: one rectangle holds the whole draw, transparent parts too, and a vertex behind the eye leaves it unknown.
 */
import type { BorrowedGl, Region, ScratchTarget } from '../borrowed-gl.ts';
import type { LiveDraw, ProbeHost } from '../probe.ts';
import type { ProgramMirror } from '../program-mirror.ts';
import { dialectOf, flatFragment, withNewMain } from './glsl/dialect.ts';
import { sameLocations, sourcesOf, Twin } from './twin.ts';
import { TwinShelf } from './twin-shelf.ts';
import type { UniformValues } from './uniform-values.ts';

const SIDE_PX = 512;
const MAX_DRAWS = (SIDE_PX * SIDE_PX) / 4;
const MAX_VERTICES = 10_000_000;
/** A reach is stored with this added. 0 stands for no vertex, and the largest for one behind the eye. */
const ZERO = 16_384;
const BEHIND = 2 * ZERO - 1;
/** How far an edge may enter a pixel without covering a sample, less what snapping to the subpixel grid adds. */
const SLACK_PX = { singleSample: 0.5 - 1 / 16, multisample: 1 / 64 };

const ending = (vertexOut: string): string => `
uniform highp vec4 hs_view; // Viewport size, padding, and 1 for points.
uniform highp vec4 hs_side; // Our pixel, and the direction to measure in.
${vertexOut} highp vec2 hs_bytes;
void main() {
  gl_PointSize = 1.0;
  hs_main();
  highp float hs_reach = dot((gl_Position.xy / gl_Position.w * 0.5 + 0.5) * hs_view.xy, hs_side.zw);
  hs_reach += hs_view.z + hs_view.w * 0.5 * max(gl_PointSize, 1.0);
  hs_reach = gl_Position.w > 0.0 ? clamp(ceil(hs_reach) + ${ZERO}.0, 1.0, ${BEHIND}.0) : ${BEHIND}.0;
  hs_bytes = vec2(floor(hs_reach / 256.0), mod(hs_reach, 256.0)) / 255.0;
  gl_Position = vec4(hs_side.xy, 1.0 - hs_reach / ${BEHIND + 1}.0, 1.0);
  gl_PointSize = 1.0;
}`;

/** In the order of `Bounds`. */
const DIRECTIONS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
] as const;

export class BoundsProbe {
  readonly shelf = new TwinShelf((page) => ({ twins: [this.#createTwin(page)] as const }));
  readonly #host: ProbeHost;
  readonly #borrowed: BorrowedGl;
  readonly #values: UniformValues;
  readonly #measured: { serial: number; width: number; height: number }[] = [];
  readonly #canvas: WebGLContextAttributes;
  #target: ScratchTarget | undefined;
  #vertexCount = 0;

  constructor(host: ProbeHost, borrowed: BorrowedGl, values: UniformValues) {
    this.#host = host;
    this.#borrowed = borrowed;
    this.#values = values;
    this.#canvas = borrowed.gl.getContextAttributes() ?? {};
  }

  prepare(page: ProgramMirror): void {
    if (this.#dependsOnOrder()) this.shelf.start(page);
  }

  /** Returns what measures the draw within `borrow`, if it is to be measured. */
  plan(page: ProgramMirror, draw: LiveDraw): (() => void) | undefined {
    const vertexCount = this.#vertexCount + draw.count * draw.instances;
    if (!this.#dependsOnOrder() || this.#measured.length === MAX_DRAWS || vertexCount > MAX_VERTICES)
      return undefined;
    const entry = this.shelf.ready(page);
    if (typeof entry === 'string') return undefined;
    this.#vertexCount = vertexCount;
    return () => this.#measure(entry.twins[0], draw);
  }

  /** What `report` needs read. */
  get regions(): Region[] {
    const rowCount = Math.ceil((this.#measured.length * 4) / SIDE_PX);
    return this.#target ? [{ target: this.#target, rectangle: [0, 0, SIDE_PX, rowCount] }] : [];
  }

  report([pixels = new Uint8Array()]: Uint8Array[]): void {
    for (const [index, { serial, width, height }] of this.#measured.entries()) {
      const stored = [0, 4, 8, 12].map((at) => pixels[index * 16 + at]! * 256 + pixels[index * 16 + at + 1]!);
      if (stored.some((value) => value === 0 || value === BEHIND)) continue;
      const edge = (side: number, sizePx: number): number =>
        ((side < 2 ? ZERO - stored[side]! : stored[side]! - ZERO) / sizePx) * 2 - 1;
      const [left, bottom, right, top] = [edge(0, width), edge(1, height), edge(2, width), edge(3, height)];
      this.#host.setBounds(serial, [left, bottom, right, top]);
    }
  }

  /** Opaque draws that test and write depth give the same picture in any order. */
  #dependsOnOrder(): boolean {
    const { gl, settings } = this.#host.mirror;
    if (settings.isOn(gl.BLEND) || settings.isOn(gl.STENCIL_TEST) || !settings.isOn(gl.DEPTH_TEST))
      return true;
    const [test, writes] = settings.get('DEPTH_FUNC', 'DEPTH_WRITEMASK');
    const isSorting = test === gl.LESS || test === gl.LEQUAL || test === gl.GREATER || test === gl.GEQUAL;
    return !writes || !isSorting || !this.#hasDepthBuffer();
  }

  #hasDepthBuffer(): boolean {
    const { gl, bindings, context } = this.#host.mirror;
    const attachments = context.framebuffer(bindings.framebuffer('draw'))?.attachments;
    if (!attachments) return Boolean(this.#canvas.depth);
    return attachments.has(gl.DEPTH_ATTACHMENT) || attachments.has(gl.DEPTH_STENCIL_ATTACHMENT);
  }

  #slackPx(): number {
    const { bindings, context } = this.#host.mirror;
    const attachments = context.framebuffer(bindings.framebuffer('draw'))?.attachments;
    const isMultisampled = attachments
      ? attachments.values().next().value?.samples !== 0
      : this.#canvas.antialias;
    return isMultisampled ? SLACK_PX.multisample : SLACK_PX.singleSample;
  }

  #createTwin(page: ProgramMirror): Twin {
    const { vertex } = sourcesOf(this.#host.mirror, page);
    const dialect = dialectOf(vertex);
    return new Twin(this.#borrowed, this.#values, page, {
      vertex: withNewMain(vertex, ending(dialect.vertexOut)),
      fragment: flatFragment(dialect, `${dialect.fragmentIn} vec2 hs_bytes;`, 'vec4(hs_bytes, 0.0, 1.0)'),
      locations: sameLocations(this.#borrowed.gl, page),
    });
  }

  #measure(twin: Twin, draw: LiveDraw): void {
    const [borrowed, { gl, settings }] = [this.#borrowed, this.#host.mirror];
    const [, , width = 0, height = 0] = settings.get('VIEWPORT');
    const isLine = draw.mode !== gl.POINTS && draw.mode < gl.TRIANGLES;
    const paddingPx = isLine ? settings.get('LINE_WIDTH')[0]! / 2 + 1 : -this.#slackPx();
    borrowed.drawInto((this.#target ??= borrowed.createTarget(SIDE_PX, SIDE_PX, true)));
    borrowed.state.enable(gl.DEPTH_TEST, true);
    borrowed.set('depthFunc', ['DEPTH_FUNC'], [gl.LESS]);
    borrowed.set('depthMask', ['DEPTH_WRITEMASK'], [1]);
    borrowed.set('depthRange', ['DEPTH_RANGE'], [0, 1]);
    twin.use();
    gl.uniform4f(twin.location('hs_view'), width, height, paddingPx, Number(draw.mode === gl.POINTS));
    const toClip = (px: number): number => ((px + 0.5) / SIDE_PX) * 2 - 1;
    let pixel = this.#measured.length * 4;
    for (const [x, y] of DIRECTIONS) {
      gl.uniform4f(
        twin.location('hs_side'),
        toClip(pixel % SIDE_PX),
        toClip(Math.floor(pixel / SIDE_PX)),
        x,
        y,
      );
      draw.repeat(gl.POINTS);
      pixel++;
    }
    this.#measured.push({ serial: draw.serial, width, height });
  }
}
