/** The GLSL that footprint-shaders.ts puts around the page's code. */
import { CHECK_CELL_PX, CHECK_CELLS, Flaw, SHEET_SIDE_PX, Wrap } from '../grid-sheet.ts';
import { type Attribute, RENAMED_PREFIX } from '../twin.ts';
import type { Dialect } from './dialect.ts';

/** Of the texture's side. Clamping to half a texel inside a frame stays within it. */
const TOLERANCE = 0.01;

/** Which vertices a cover pass marks the cells under, in place of covering the primitives. */
export const Marking = { none: 0, all: 1, inOtherTiles: 2 } as const;

/** What both stages have. `hs_pass` is the lookup's number, how many more it may stand for, and the tile.
 * In a cover pass, the second is a `Marking`. */
export const shared = (link: string): string => `
uniform vec4 hs_pass;
uniform vec2 hs_mode; // The side of a check pass's cell, or 0. Then 1 for points.
${link} vec4 hs_spot; // The coordinates, and the texture's number as a direction, which blending two would shorten.
${link} vec4 hs_axes; // How the coordinates change across and down a point.
${link} vec4 hs_within; // The place in the grid, the texture's number, and 1.
${link} vec4 hs_frame; // The first tile, and the grid's size.
vec4 hs_noise, hs_pixel, hs_color, hs_colors[8], hs_grid, hs_facts;
vec2 hs_pointCoord, hs_uv;
float hs_depth, hs_countdown, hs_extra;
bool hs_isFront;
void hs_note(vec4 grid, vec4 facts, vec2 uv) {
  if (facts.z == 0.0) return;
  if (hs_countdown <= 0.0 && hs_countdown >= -hs_extra) { hs_grid = grid; hs_facts = facts; hs_uv = uv; }
  hs_countdown -= 1.0;
}
vec2 hs_wraps() { return vec2(mod(hs_facts.w, 4.0), floor(hs_facts.w / 4.0)); }
vec2 hs_direction(float number) { return vec2(cos(number), sin(number)); }`;

export const LOOK = `
void hs_look(vec2 pointCoord) {
  hs_pointCoord = pointCoord;
  hs_countdown = hs_pass.x;
  hs_grid = hs_facts = vec4(0.0);
  hs_uv = vec2(0.0);
  ${RENAMED_PREFIX}main();
}`;

/** An expression of type `float` that tells an attribute's values apart. */
function digestOf({ type }: Attribute, name: string): string {
  const vector = type.startsWith('mat') ? `${name}[0]` : name;
  const size = Number(/\d$/.exec(type)?.[0] ?? 1);
  const weights = ['1.37', '7.91', '3.53', '5.17'].slice(0, size).join();
  return size === 1 ? `float(${name})` : `dot(vec${size}(${vector}), vec${size}(${weights}))`;
}

export function vertexMain(
  attributes: Attribute[],
  needed: ReadonlySet<string>,
  used: ReadonlySet<string>,
  hasVertexId: boolean,
): string {
  const assign = (value: (attribute: Attribute, index: number) => string): string =>
    attributes
      .map((each, index) => (needed.has(each.name) ? `${each.name} = ${value(each, index)};` : ''))
      .join(' ');
  const digests = attributes.map(
    (each, index) => `hs_seed = fract(sin(hs_seed + ${digestOf(each, `hs_in${index}`)}) * 4375.85);`,
  );
  const pointAxes = `
  if (hs_mode.y > 0.0) {
    hs_look(vec2(1.0, 0.5)); hs_axes.xy = 2.0 * (hs_uv - hs_at);
    hs_look(vec2(0.5, 1.0)); hs_axes.zw = 2.0 * (hs_uv - hs_at);
  }`;
  // With every attribute zero, what remains is the offset that uniforms add, which is the same for all vertices.
  const firstTile = `
  if (hs_repeats != vec2(0.0)) {
    ${assign(({ type }) => `${type}(0)`)}
    hs_main(); hs_look(vec2(0.0));
    if (abs(hs_uv.x) + abs(hs_uv.y) < 1e6) hs_first = floor(hs_uv) * hs_repeats;
  }`;
  return `
void main() {
  hs_noise = hs_pixel = vec4(0.5); hs_isFront = true; hs_extra = 0.0; hs_axes = vec4(0.0);
  ${assign((_, index) => `hs_in${index}`)}
  hs_main(); hs_look(vec2(0.5));
  vec4 hs_cells = hs_grid;
  vec2 hs_at = hs_uv, hs_wrap = hs_wraps(), hs_first = vec2(0.0);
  float hs_number = hs_facts.z;
  vec2 hs_halfTexel = 0.5 / max(hs_facts.xy, 1.0);
  ${used.has('hs_pointCoord') ? pointAxes : ''}
  vec2 hs_repeats = step(${Wrap.repeat}.0, hs_wrap);
  ${hasVertexId ? '' : firstTile}
  ${assign((_, index) => `hs_in${index}`)}
  hs_main();

  vec2 hs_tile = hs_first + hs_pass.zw, hs_place = hs_at - hs_tile;
  bool hs_isMarking = hs_mode.x == 0.0 && hs_pass.y > 0.0;
  if (hs_isMarking) hs_place = clamp(hs_place, 0.001, 0.999);
  vec2 hs_flip = step(${Wrap.mirror}.0, hs_wrap) * mod(hs_tile, 2.0);
  hs_place = mix(hs_place, 1.0 - hs_place, hs_flip);
  hs_spot = vec4(hs_at, hs_number > 0.0 ? hs_direction(hs_number) : vec2(0.0));
  hs_within = vec4(hs_place, hs_number, 1.0);
  hs_frame = vec4(hs_first, hs_cells.zw);
  vec2 hs_px = hs_cells.xy + hs_place * hs_cells.zw;
  // Clipping by depth keeps a primitive that spans many tiles from being drawn across the whole sheet.
  float hs_z = hs_mode.y > 0.0 ? 0.5 : 0.01 + 0.98 * hs_place.x;
  if (hs_mode.x > 0.0) {
    float hs_seed = ${hasVertexId ? 'float(gl_VertexID % 4096)' : '0.3'};
    ${digests.join('\n')}
    float hs_cell = mod(hs_number, ${CHECK_CELLS}.0) * ${CHECK_CELL_PX}.0;
    vec2 hs_scatter = hs_mode.y > 0.0 ? vec2(0.5) : vec2(hs_seed, fract(hs_seed * 61.7));
    hs_px = vec2(mod(hs_cell, ${SHEET_SIDE_PX}.0), floor(hs_cell / ${SHEET_SIDE_PX}.0) * ${CHECK_CELL_PX}.0) + floor(hs_scatter * hs_mode.x);
    hs_z = 0.5;
    gl_PointSize = hs_mode.x;
  } else {
    hs_axes *= (1.0 - 2.0 * hs_flip).xyxy;
    vec2 hs_extent = (abs(hs_axes.xy) + abs(hs_axes.zw)) * hs_cells.zw;
    gl_PointSize = clamp(max(hs_extent.x, hs_extent.y) + 2.0, 1.0, 2.0 * max(hs_cells.z, hs_cells.w));
    if (hs_isMarking) gl_PointSize = 1.0;
    // Coordinates run evenly across a primitive, so it leaves the texture's own tile only if a corner does.
    vec2 hs_reach = abs(hs_at - 0.5) + 0.5 * (abs(hs_axes.xy) + abs(hs_axes.zw));
    bool hs_isLeftOut = hs_pass.y == ${Marking.inOtherTiles}.0 && step(0.5 + hs_halfTexel, hs_reach) * hs_repeats == vec2(0.0);
    if (hs_isLeftOut || hs_number == 0.0 || abs(hs_pass.zw) * (1.0 - hs_repeats) != vec2(0.0)) { hs_px = vec2(-1.0); hs_z = 2.0; }
  }
  if (hs_mode.y > 0.0 && hs_mode.x == 0.0) hs_frame.xy = hs_cells.xy;
  gl_Position = vec4(hs_px / ${SHEET_SIDE_PX / 2}.0 - 1.0, hs_z, 1.0);
}`;
}

const IS_ONE_TEXTURE = 'bool hs_isOneTexture = dot(hs_spot.zw, hs_spot.zw) > 0.999;';

// In a program of its own, since it covers far more pixels than the check and must be cheap.
export const coverMain = ({ fragmentColor }: Dialect): string => `
void main() {
  ${IS_ONE_TEXTURE}
  vec2 hs_place = hs_within.xy;
  if (hs_mode.y > 0.0 && hs_pass.y == 0.0) {
    hs_place = (gl_FragCoord.xy - hs_frame.xy) / hs_frame.zw;
    vec2 hs_offset = hs_place - hs_within.xy;
    float hs_area = hs_axes.x * hs_axes.w - hs_axes.y * hs_axes.z;
    vec2 hs_scaled = abs(hs_offset.x * hs_axes.wy - hs_offset.y * hs_axes.zx);
    if (max(hs_scaled.x, hs_scaled.y) >= 0.5 * abs(hs_area)) discard;
  }
  if (!hs_isOneTexture || hs_place != clamp(hs_place, 0.0, 1.0)) discard;
  ${fragmentColor} = vec4(1.0);
}`;

export const checkMain = ({ fragmentColor }: Dialect): string => `
void main() {
  ${IS_ONE_TEXTURE}
  // A sliver's varyings are too inexact to judge by.
  if (abs(hs_within.w - 1.0) > 1e-4) discard;
  hs_pixel = gl_FragCoord;
  hs_noise = fract(sin(dot(gl_FragCoord.xy, vec2(1.29, 7.82)) + vec4(0.0, 1.0, 2.0, 3.0)) * 437.58);
  hs_isFront = hs_noise.z > 0.5;
  hs_extra = floor(hs_noise.w * hs_pass.y);
  vec2 hs_inPoint = vec2(0.5);
  if (hs_mode.y > 0.0) hs_inPoint = gl_PointCoord;
  hs_look(hs_inPoint);
  // Where a pixel reads nothing, the primitive's footprint stands.
  if (hs_facts.z == 0.0) discard;
  vec2 hs_error = abs(hs_spot.xy + (hs_inPoint.x - 0.5) * hs_axes.xy + (hs_inPoint.y - 0.5) * hs_axes.zw - hs_uv);
  vec2 hs_beyond = abs(hs_uv - hs_frame.xy - 0.5), hs_wrap = hs_wraps();
  vec2 hs_limit = mix(vec2(0.5), vec2(1.5), step(${Wrap.repeat}.0, hs_wrap)) + ${TOLERANCE};
  float hs_flaw = 0.0;
  if (hs_pass.y > 0.0) hs_flaw = ${Flaw.manyLookups}.0;
  else if (!hs_isOneTexture || abs(hs_within.z - hs_facts.z) > 0.5) hs_flaw = ${Flaw.mixedTextures}.0;
  else if (max(hs_error.x, hs_error.y) > ${TOLERANCE}) hs_flaw = ${Flaw.perPixel}.0;
  else if (any(greaterThan(hs_beyond * sign(hs_wrap), hs_limit))) hs_flaw = ${Flaw.farTiles}.0;
  else discard;
  ${fragmentColor} = vec4(floor(hs_facts.z / 256.0), mod(hs_facts.z, 256.0), hs_flaw, 255.0) / 255.0;
}`;
