/**
 * Copies a texture into a tile. A tile is covered with points, which need no vertex input, so the page's
 * attributes stay as they are.
 *
 * An exact tile takes each texel as it is. A thumbnail's pixel takes 16 texels, one from a scattered place in
 * each sixteenth of its area, so no regular pattern can hide from it. Its second pane has the share of them
 * whose alpha is above zero: over 65,000 or more in a square texture, that errs by well under one point.
 */
import * as GL from '../../recorder/gl-enums.ts';
import type { Tile } from './tiles.ts';

export const UNIFORMS = ['point', 'tile', 'parts', 'switches'] as const;

const LOOK_UPS: Record<number, [sampler: string, place: string]> = {
  [GL.TEXTURE_2D]: ['2D', 'at'],
  [GL.TEXTURE_2D_ARRAY]: ['2DArray', 'vec3(at, part)'],
  [GL.TEXTURE_3D]: ['3D', 'vec3(at, (part + .5) / parts.z)'],
  [GL.TEXTURE_CUBE_MAP]: ['Cube', 'towards(at * 2. - 1., part)'],
};

export function vertexSource(isWebGl2: boolean): string {
  return `${isWebGl2 ? '#version 300 es' : ''}
uniform vec3 point;
void main() { gl_Position = vec4(point.xy, 0., 1.); gl_PointSize = point.z; }`;
}

/** The same text for tiles that can share a program. */
export function fragmentSource({ shadow, format }: Tile, isWebGl2: boolean): string {
  const [kind, place] = LOOK_UPS[shadow.target]!;
  const prefix = format.endsWith('UI') ? 'u' : format.endsWith('I') ? 'i' : '';
  const read = `vec4(texture${isWebGl2 ? '' : kind}(map, ${place}))`;
  return `${isWebGl2 ? '#version 300 es\nout highp vec4 result;' : '#define result gl_FragColor'}
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define FINE highp
#else
#define FINE mediump
#endif
precision FINE float;
uniform FINE ${prefix}sampler${kind} map;
uniform vec4 tile; // x, y, width, height
uniform vec4 parts; // shown across, shown down, in all, is exact
uniform vec3 switches; // is sRGB, is grey, is premultiplied

vec3 towards(vec2 at, float face) {
  float side = 1. - 2. * mod(face, 2.);
  if (face < 1.5) return vec3(side, -at.y, -side * at.x);
  return face < 3.5 ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side);
}

vec4 texel(vec2 at, float part) {
  vec4 value = ${prefix ? `vec4(${read}.rgb / 255., 1.)` : read};
  vec3 light = clamp(switches.y > 0. ? value.rrr : value.rgb, 0., 1.);
  if (switches.x > 0.) light = mix(light * 12.92, 1.055 * pow(light, vec3(1. / 2.4)) - .055, step(.0031308, light));
  return vec4(light, clamp(value.a, 0., 1.));
}

vec2 scatter(vec2 seed) {
  vec2 mixed = fract(seed * vec2(.7549, .5698) + seed.yx * vec2(.2137, .3821));
  mixed = fract(mixed * 37.3 + mixed * mixed.yx * 91.7);
  return fract(mixed.yx * 53.1 + mixed * mixed * 71.9);
}

void main() {
  vec2 pixel = floor(gl_FragCoord.xy) - tile.xy;
  if (min(pixel.x, pixel.y) < 0. || pixel.y >= tile.w || pixel.x >= tile.z * (2. - parts.w)) discard;
  if (parts.w > 0.) { result = texel((pixel + .5) / tile.zw, 0.); return; }
  bool isCoverage = pixel.x >= tile.z;
  if (isCoverage) pixel.x -= tile.z;
  vec2 size = tile.zw / parts.xy;
  vec2 cell = floor((pixel + .5) / size);
  float shown = cell.y * parts.x + cell.x;
  vec4 sum = vec4(0.);
  float covered = 0.;
  for (float down = 0.; down < 4.; down++) for (float across = 0.; across < 4.; across++) {
    vec2 spot = (pixel - cell * size) * 4. + vec2(across, down);
    vec2 offset = scatter(spot + shown * 17.);
    // Coverage is taken from all layers, where only some are shown.
    float part = isCoverage && parts.z > parts.x * parts.y ? floor(scatter(offset * 97.).x * parts.z) : shown;
    vec4 value = texel((spot + offset * .998 + .001) / (size * 4.), part);
    sum += vec4(value.rgb * max(value.a, switches.z), value.a);
    covered += sign(value.a);
  }
  result = isCoverage ? vec4(covered / 255.) : vec4(sum.rgb / max(sum.a, .001), sum.a / 16.);
}`;
}

/** A coverage pane counts to this. */
export const SAMPLES_PER_PIXEL = 16;
