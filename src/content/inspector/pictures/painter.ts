import * as GL from '../../recorder/gl-enums.ts';
import type { TextureShadow } from '../../recorder/texture-shadow.ts';
import { BorrowedGl, type ScratchTarget } from '../borrowed-gl.ts';
import type { OwnGl } from '../own-gl.ts';
import { fragmentSource, UNIFORMS, vertexSource } from './shaders.ts';
import { type Sheet, sheetWidthOf, type Tile } from './tiles.ts';

/** Of a larger point, most would be discarded. */
const MAX_POINT_SIDE = 256;
const NEAREST = 0x2600;
const CLAMP_TO_EDGE = 0x812f;
const PLAIN_SAMPLING = [NEAREST, NEAREST, CLAMP_TO_EDGE, CLAMP_TO_EDGE];
const WRAPS = [GL.REPEAT, CLAMP_TO_EDGE, 0x8370];
const FILTERS = [NEAREST, GL.LINEAR];
const VALID_SAMPLING = [FILTERS, [...FILTERS, 0x2700, 0x2701, 0x2702, 0x2703], WRAPS, WRAPS];
const BINDINGS: Record<number, number> = {
  [GL.TEXTURE_2D]: 0x8069,
  [GL.TEXTURE_3D]: 0x806a,
  [GL.TEXTURE_2D_ARRAY]: 0x8c1d,
  [GL.TEXTURE_CUBE_MAP]: 0x8514,
};

type Locations = Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>;

interface Copier {
  program: WebGLProgram;
  /** Once it has linked. */
  locations?: Locations;
}

/** Draws textures onto scratch sheets, in the page's own context. */
export class Painter {
  readonly #gl: OwnGl;
  /** Holds what all sheets share. */
  readonly #shared: BorrowedGl;
  readonly #copiers = new Map<string, Copier>();
  readonly #copierByTile = new Map<Tile, Copier>();
  #pointSide = 1;

  /** Starts to link what the tiles need, and doesn't wait. */
  constructor(gl: OwnGl, tiles: readonly Tile[]) {
    this.#gl = gl;
    const shared = (this.#shared = new BorrowedGl(gl));
    for (const tile of tiles) {
      const source = fragmentSource(tile, shared.isWebGl2);
      if (!this.#copiers.has(source))
        this.#copiers.set(source, {
          program: shared.createProgram(vertexSource(shared.isWebGl2), source, []),
        });
      this.#copierByTile.set(tile, this.#copiers.get(source)!);
    }
    gl.flush();
  }

  /** Asks GL all that has to wait for the GPU. After a draw of ours, it would wait for its pipeline too. */
  finishLinks(): void {
    const gl = this.#gl;
    this.#pointSide = Math.min(
      MAX_POINT_SIDE,
      (gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as number[])[1]! | 0,
    );
    for (const copier of this.#copiers.values()) {
      const find = (name: string): unknown[] => [name, gl.getUniformLocation(copier.program, name)];
      if (gl.getProgramParameter(copier.program, gl.LINK_STATUS))
        copier.locations = Object.fromEntries(UNIFORMS.map(find)) as Locations;
    }
  }

  /** Within `borrowed.borrow`. `drawn` leaves out the tiles that could not be. */
  paint(borrowed: BorrowedGl, sheet: Sheet): { target: ScratchTarget; drawn: Tile[] } {
    const gl = this.#gl;
    const target = borrowed.createTarget(sheet.width, sheet.height);
    borrowed.drawInto(target);
    borrowed.state.enable(gl.DITHER, false);
    this.#setInputsAside(borrowed);
    const drawn = sheet.tiles.filter((tile) => {
      const copier = this.#copierByTile.get(tile)!;
      const [locations, texture] = [copier.locations, this.#liveTexture(tile.shadow)];
      if (!locations || !texture) return false;
      const { shadow, format, x, y, width, height, grid } = tile;
      const partCount = shadow.target === GL.TEXTURE_CUBE_MAP ? 6 : shadow.shape.depth;
      borrowed.useProgram(copier.program);
      borrowed.state.bindTexture(0, shadow.target, BINDINGS[shadow.target]!, texture);
      gl.uniform4f(locations.tile, x, y, width, height);
      gl.uniform4f(locations.parts, ...grid, partCount, Number(tile.isExact));
      const [isSrgb, isGrey] = [
        format.startsWith('SRGB'),
        /^(DEPTH|R\d+(F|U?I)?$|(SIGNED_)?RED)/.test(format),
      ];
      gl.uniform3f(locations.switches, Number(isSrgb), Number(isGrey), Number(mayBePremultiplied(shadow)));
      const restoreSampling = borrowed.isWebGl2 ? undefined : this.#samplePlainly(shadow);
      this.#cover(tile, sheet, locations.point);
      restoreSampling?.();
      return true;
    });
    gl.flush();
    return { target, drawn };
  }

  dispose(): void {
    this.#shared.dispose();
  }

  #cover(tile: Tile, sheet: Sheet, point: WebGLUniformLocation | null): void {
    const gl = this.#gl;
    const [width, pointSide] = [sheetWidthOf(tile), this.#pointSide];
    for (let down = 0; down < tile.height; down += pointSide) {
      for (let across = 0; across < width; across += pointSide) {
        const [spanX, spanY] = [Math.min(pointSide, width - across), Math.min(pointSide, tile.height - down)];
        const [x, y] = [tile.x + across + spanX / 2, tile.y + down + spanY / 2];
        gl.uniform3f(point, (2 * x) / sheet.width - 1, (2 * y) / sheet.height - 1, Math.max(spanX, spanY));
        gl.drawArrays(gl.POINTS, 0, 1);
      }
    }
  }

  /** One that was not seen made may be another context's, which it is an error to bind. */
  #liveTexture(shadow: TextureShadow): WebGLTexture | undefined {
    const texture = shadow.isDeleted ? undefined : shadow.object.deref();
    return texture && (shadow.stackId !== 0 || this.#gl.isTexture(texture)) ? texture : undefined;
  }

  #setInputsAside(borrowed: BorrowedGl): void {
    const gl = this.#gl;
    const { state } = borrowed;
    if (borrowed.isWebGl2) {
      const [vertexArray, sampler] = [gl.createVertexArray(), gl.createSampler()];
      borrowed.onDispose(() => (gl.deleteVertexArray(vertexArray), gl.deleteSampler(sampler)));
      state.set('bindVertexArray', [], [gl.VERTEX_ARRAY_BINDING], [vertexArray]);
      GL.SAMPLING_PARAMETERS.forEach((name, slot) =>
        gl.samplerParameteri(sampler, name, PLAIN_SAMPLING[slot]!),
      );
      state.set('activeTexture', [], [gl.ACTIVE_TEXTURE], [gl.TEXTURE0]);
      state.set('bindSampler', [0], [gl.SAMPLER_BINDING], [sampler]);
      return;
    }
    // An attribute that is switched on without a buffer makes any draw an error.
    const attributeCount = Number(gl.getParameter(gl.MAX_VERTEX_ATTRIBS));
    for (let index = 0; index < attributeCount; index++) {
      if (!gl.getVertexAttrib(index, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) continue;
      state.keep(index, () => () => gl.enableVertexAttribArray(index));
      gl.disableVertexAttribArray(index);
    }
  }

  /** WebGL 1 has no sampler objects. Asking for a parameter waits for the GPU, so the shadow answers if it can. */
  #samplePlainly({ target, sampling, stackId }: TextureShadow): () => void {
    const gl = this.#gl;
    const saved = GL.SAMPLING_PARAMETERS.map((name, slot) =>
      stackId !== 0 && VALID_SAMPLING[slot]!.includes(sampling[slot]!)
        ? sampling[slot]!
        : Number(gl.getTexParameter(target, name)),
    );
    const apply = (values: readonly number[]): void =>
      GL.SAMPLING_PARAMETERS.forEach((name, slot) => gl.texParameteri(target, name, values[slot]!));
    apply(PLAIN_SAMPLING);
    return () => apply(saved);
  }
}

/** Blending into a render target leaves its colours multiplied by alpha. */
export function mayBePremultiplied({ isPremultiplied, source }: TextureShadow): boolean {
  return isPremultiplied || source === '';
}
