/**
 * Measures how much of each texture the frame's primitives cover, by repeating each draw in texture space
 * (glsl/footprint-shaders.ts) into a grid for each texture (grid-sheet.ts). A draw is skipped if an earlier one had
 * the same geometry, textures and those uniforms that its coordinates depend on.
 *
 * Limits: a footprint is exact to one cell, and filtering's reach past it is not counted. A repeating texture is
 * followed for three tiles each way. One draw that can't be measured makes its textures unknown.
 */
import type { BorrowedGl, Region, ScratchTarget } from '../borrowed-gl.ts';
import type { BoundTexture } from '../mirror.ts';
import type { OwnGl } from '../own-gl.ts';
import type { LiveDraw, ProbeHost } from '../probe.ts';
import type { ProgramMirror } from '../program-mirror.ts';
import { Marking } from './glsl/footprint-mains.ts';
import { type Footprints, writeFootprintShaders } from './glsl/footprint-shaders.ts';
import { CHECK_CELL_PX, Flaw, flawsIn, type Grid, GridSheet, SHEET_SIDE_PX, Wrap } from './grid-sheet.ts';
import { attributesOf, RENAMED_PREFIX, sourcesOf, Twin } from './twin.ts';
import { TwinShelf } from './twin-shelf.ts';
import type { UniformValues } from './uniform-values.ts';

/** Enough for a loop over a batch's textures. */
const MAX_LOOKUPS = 16;
/** How many lookups past those the check can name. */
const EXTRA_LOOKUPS = 48;
const MAX_REPEATS = 100_000;
const MAX_VERTICES = 50_000_000;
/** Keeps a million sprites from hanging the GPU. Each is reckoned to cover its whole grid. */
const MAX_CELLS = 2e9;
/** A draw of more vertices has primitives enough to be checked in a smaller cell. */
const SMALL_DRAW_VERTICES = 300;
/** More tiles could add no more than the grid's own error. */
const NEARLY_ALL = 0.99;

const REASONS = {
  notFlat: 'It is a cube map, a 3D texture or a texture array.',
  vertexStage: 'A vertex shader reads it, at single points and not over an area.',
  fetched: 'Its shader looks up single texels in it, as data and not as a picture.',
  shadow: 'It is a shadow map, which is compared against and not read as a picture.',
  unknownSize: 'It was made before recording began. Reload the page and inspect again.',
  sheetFull: 'The frame uses more textures than one inspection measures.',
  tooMuch: 'The frame draws more than one inspection measures.',
  refused: 'Measuring it would disturb the page, as during an occlusion query.',
};

const DATA_REASONS = new Set([REASONS.vertexStage, REASONS.fetched, REASONS.shadow]);

const FLAW_REASONS: Record<number, string> = {
  [Flaw.farTiles]: 'It repeats, and is read farther from its first tile than an inspection follows.',
  [Flaw.mixedTextures]: 'Its shader decides pixel by pixel whether to read it.',
  [Flaw.perPixel]:
    'Its shader works out where to read it pixel by pixel, as reflections, distortions and lookup tables do.',
  [Flaw.manyLookups]: `Its shader reads textures more than ${MAX_LOOKUPS} times for each pixel, as blurs and soft shadows do.`,
};

/** The macros that GLSL has for an extension, where they don't follow from its name. */
const EXTENSION_MACROS: Record<string, string> = {
  WEBGL_draw_buffers: 'GL_EXT_draw_buffers',
  WEBGL_multi_draw: 'GL_ANGLE_multi_draw',
  WEBGL_clip_cull_distance: 'GL_ANGLE_clip_cull_distance',
};

type Entry = Footprints & { twins: Twin[]; shadowNames: Set<string>; hasOddLookups: boolean };

/** They are bound like any flat texture. An array goes by its name alone. */
function shadowSamplersOf(gl: OwnGl, { object }: ProgramMirror): Set<string> {
  const count = Number(gl.getProgramParameter(object, gl.ACTIVE_UNIFORMS));
  const uniforms = Array.from({ length: count }, (_, index) => gl.getActiveUniform(object, index)!);
  return new Set(
    uniforms.filter(({ type }) => type === gl.SAMPLER_2D_SHADOW).map(({ name }) => name.replace(/\[0]$/, '')),
  );
}

export class SampledProbe {
  readonly shelf = new TwinShelf((page) => this.#createEntry(page));
  readonly #host: ProbeHost;
  readonly #borrowed: BorrowedGl;
  readonly #values: UniformValues;
  readonly #sheet = new GridSheet();
  /** By texture id: its grid, or the reason why it is unknown. */
  readonly #results = new Map<number, Grid | string>();
  readonly #seenDraws = new Set<string>();
  #target: ScratchTarget | undefined;
  #repeatCount = 0;
  #vertexCount = 0;
  #cellCount = 0;

  constructor(host: ProbeHost, borrowed: BorrowedGl, values: UniformValues) {
    this.#host = host;
    this.#borrowed = borrowed;
    this.#values = values;
  }

  prepare(page: ProgramMirror): void {
    if (page.hasFlatSampler) this.shelf.start(page);
  }

  /** Returns what measures the draw within `borrow`, if it is to be measured. */
  plan(page: ProgramMirror, draw: LiveDraw): (() => void) | undefined {
    for (const texture of draw.textures) this.#admit(texture);
    if (!draw.textures.some((texture) => this.#gridOf(texture))) return undefined;
    const entry = this.shelf.ready(page);
    if (typeof entry === 'string') return this.#giveUp(draw.textures, entry);
    for (const texture of entry.hasOddLookups ? draw.textures : []) {
      const [name] = /^\w+/.exec(texture.name)!;
      if (entry.vertexNames.has(name)) this.#giveUp([texture], REASONS.vertexStage);
      if (entry.fetchedNames.has(name)) this.#giveUp([texture], REASONS.fetched);
      if (entry.shadowNames.has(texture.name.replace(/\[\d+]$/, ''))) this.#giveUp([texture], REASONS.shadow);
      if (entry.readsSizes && texture.textureId && this.#sizeOf(texture)[0] === 0)
        this.#giveUp(draw.textures, REASONS.unknownSize);
    }
    // Without a rasterizer no pixel reads anything.
    const isDrawn =
      draw.count > 0 &&
      draw.instances > 0 &&
      !this.#host.mirror.settings.isOn(this.#borrowed.gl.RASTERIZER_DISCARD);
    if (entry.twins.length === 0 || !isDrawn) return undefined;
    const key = this.#describe(entry, draw);
    if (this.#seenDraws.has(key)) return undefined;

    const tiles = this.#tilesOf(draw);
    const repeats = Math.min(entry.maxLookups, MAX_LOOKUPS) * (tiles.length + (tiles.length > 1 ? 3 : 2));
    const vertexCount = this.#vertexCount + repeats * draw.count * draw.instances;
    const cellCount = this.#cellCount + this.#mostCellsOf(draw);
    if (this.#repeatCount + repeats > MAX_REPEATS || cellCount > MAX_CELLS || vertexCount > MAX_VERTICES)
      return this.#giveUp(draw.textures, REASONS.tooMuch);
    this.#repeatCount += repeats;
    this.#vertexCount = vertexCount;
    this.#cellCount = cellCount;
    this.#seenDraws.add(key);
    return () => this.#measure(entry, draw, tiles);
  }

  /** For a planned draw that couldn't be repeated. */
  refuse({ textures }: LiveDraw): void {
    this.#giveUp(textures, REASONS.refused);
  }

  /** What `report` needs read. */
  get regions(): Region[] {
    const target = this.#target;
    return target
      ? [this.#sheet.checkArea, this.#sheet.gridArea].map((rectangle) => ({ target, rectangle }))
      : [];
  }

  report([checks, cells]: Uint8Array[]): void {
    const [host, sheet] = [this.#host, this.#sheet];
    const flaws = flawsIn(checks ?? new Uint8Array());
    const pixels = cells && new Uint32Array(cells.buffer, cells.byteOffset, cells.length / 4);
    for (const [textureId, grid] of this.#results) {
      if (typeof grid === 'string') {
        host.setSampled(textureId, null, grid, DATA_REASONS.has(grid) || undefined);
        continue;
      }
      const [area, flaw] = [sheet.areaOf(grid, pixels), flaws.get(grid.number)];
      if (!flaw || (flaw === Flaw.farTiles && area.share >= NEARLY_ALL)) host.setSampled(textureId, area);
      else host.setSampled(textureId, null, FLAW_REASONS[flaw]);
    }
  }

  #createEntry(page: ProgramMirror): Entry {
    const { mirror } = this.#host;
    const names = [...mirror.context.extensions.keys()];
    const macros = Object.fromEntries(names.map((name) => [EXTENSION_MACROS[name] ?? `GL_${name}`, 1]));
    const footprints = writeFootprintShaders(sourcesOf(mirror, page), attributesOf(mirror.gl, page), macros);
    const twins = footprints.sources.map((sources) => new Twin(this.#borrowed, this.#values, page, sources));
    const shadowNames = shadowSamplersOf(mirror.gl, page);
    const { vertexNames, fetchedNames, readsSizes } = footprints;
    const hasOddLookups = readsSizes || vertexNames.size + fetchedNames.size + shadowNames.size > 0;
    return { ...footprints, twins, shadowNames, hasOddLookups };
  }

  #admit(texture: BoundTexture): void {
    if (!texture.textureId || this.#results.has(texture.textureId)) return;
    const grid =
      texture.target === this.#borrowed.gl.TEXTURE_2D
        ? this.#sheet.add(...this.#sizeOf(texture))
        : REASONS.notFlat;
    this.#results.set(texture.textureId, grid ?? REASONS.sheetFull);
  }

  #giveUp(textures: readonly BoundTexture[], reason: string): undefined {
    for (const texture of textures) if (this.#gridOf(texture)) this.#results.set(texture.textureId, reason);
  }

  #gridOf({ textureId }: BoundTexture): Grid | undefined {
    const result = this.#results.get(textureId);
    return typeof result === 'string' ? undefined : result;
  }

  #sizeOf({ texture }: BoundTexture): [width: number, height: number] {
    const shape = this.#host.mirror.context.resources.texture(texture)?.shape;
    return [shape?.width ?? 0, shape?.height ?? 0];
  }

  #wrapsOf(texture: BoundTexture): number[] {
    const gl = this.#borrowed.gl;
    return texture.sampling.slice(2).map((wrap) => {
      if (wrap === gl.REPEAT) return this.#sizeOf(texture)[0] > 0 ? Wrap.repeat : Wrap.unknown;
      return wrap === gl.MIRRORED_REPEAT ? Wrap.mirror : Wrap.clamp;
    });
  }

  /** A mesh covers its grid about once, but each point, instance or blended quad may cover all of it. */
  #mostCellsOf({ mode, count, instances, textures }: LiveDraw): number {
    const { gl, settings } = this.#host.mirror;
    const isSprites = settings.isOn(gl.BLEND) && !settings.isOn(gl.DEPTH_TEST);
    const layers = mode === gl.POINTS ? count : isSprites ? count / 6 : 1;
    const sizes = textures
      .map((texture) => this.#gridOf(texture)?.place)
      .map((place) => (place ? place[2] * place[3] : 0));
    return layers * instances * Math.max(...sizes);
  }

  #tilesOf({ textures }: LiveDraw): [number, number][] {
    const wraps = textures
      .filter((texture) => this.#gridOf(texture))
      .map((texture) => this.#wrapsOf(texture));
    const along = (axis: number): number[] =>
      wraps.some((wrap) => wrap[axis]! >= Wrap.repeat) ? [-1, 0, 1] : [0];
    return along(0).flatMap((x) => along(1).map((y): [number, number] => [x, y]));
  }

  /** Equal for draws that cover the same cells. */
  #describe({ twins, locations }: Entry, draw: LiveDraw): string {
    const twin = twins.at(-1)!;
    const { mirror } = this.#host;
    const { gl, bindings, vertexInputs, bufferVersions } = mirror;
    const use = (buffer: WebGLBuffer | null, offset: number): string =>
      `${mirror.idOf(buffer)},${bufferVersions.of(buffer)},${offset}`;
    let key = `${mirror.idOf(twin)} ${draw.mode} ${draw.indexType} ${draw.first} ${draw.count} ${draw.instances} ${draw.baseOffsets}`;
    if (draw.indexType) key += ` ${use(bindings.buffer(gl.ELEMENT_ARRAY_BUFFER), 0)}`;
    for (const location of locations) {
      const source = vertexInputs.source(location);
      key += source
        ? ` ${use(source.buffer, source.offset)},${source.format.join()}`
        : ` ${vertexInputs.constants.get(location)?.join()}`;
    }
    for (const { name, binding } of twin.blockNames.length > 0 ? twin.page.blocks : []) {
      const { buffer, offset } = bindings.blockBuffer(binding);
      if (twin.blockNames.includes(name)) key += ` ${use(buffer, offset)}`;
    }
    for (const { textureId, sampling } of draw.textures) key += ` ${textureId},${sampling[2]},${sampling[3]}`;
    return `${key} ${twin.describeUniforms()}`;
  }

  #measure({ twins: [cover, check], maxLookups }: Entry, draw: LiveDraw, tiles: [number, number][]): void {
    const [borrowed, gl] = [this.#borrowed, this.#borrowed.gl];
    const lookupCount = Math.min(maxLookups, MAX_LOOKUPS);
    const repeat = (twin: Twin, lookup: number, extra: number, [x, y] = [0, 0], mode?: number): void => {
      gl.uniform4f(twin.location('hs_pass'), lookup, extra, x, y);
      draw.repeat(mode);
    };
    borrowed.drawInto((this.#target ??= borrowed.createTarget(SHEET_SIDE_PX, SHEET_SIDE_PX)));
    this.#use(cover!, draw, 0);
    const coverWith = (marking: number, tile?: [number, number]): void => {
      for (let lookup = 0; lookup < lookupCount; lookup++)
        repeat(cover!, lookup, marking, tile, marking === Marking.none ? undefined : gl.POINTS);
    };
    gl.colorMask(true, true, false, false);
    for (const tile of tiles) coverWith(Marking.none, tile);
    // A footprint smaller than a cell may cover none, and the texture would pass for one that is never read.
    gl.colorMask(true, false, false, false);
    coverWith(Marking.all);
    gl.colorMask(false, false, true, false);
    if (tiles.length > 1) coverWith(Marking.inOtherTiles);
    gl.colorMask(true, true, true, true);
    this.#use(
      check!,
      draw,
      draw.count * draw.instances <= SMALL_DRAW_VERTICES ? CHECK_CELL_PX : CHECK_CELL_PX / 4,
    );
    for (let lookup = 0; lookup < lookupCount; lookup++) repeat(check!, lookup, 0);
    if (maxLookups > MAX_LOOKUPS) repeat(check!, MAX_LOOKUPS, EXTRA_LOOKUPS);
  }

  #use(twin: Twin, draw: LiveDraw, checkCellPx: number): void {
    twin.use();
    twin.setOwn('hs_mode', [checkCellPx, Number(draw.mode === this.#borrowed.gl.POINTS)]);
    for (const texture of draw.textures) {
      const [grid, [across = 0, down = 0]] = [this.#gridOf(texture), this.#wrapsOf(texture)];
      const name = RENAMED_PREFIX + texture.name;
      twin.setOwn(`${name}.hs_cells`, grid?.place ?? [0, 0, 0, 0]);
      twin.setOwn(`${name}.hs_about`, [...this.#sizeOf(texture), grid?.number ?? 0, across + 4 * down]);
    }
  }
}
