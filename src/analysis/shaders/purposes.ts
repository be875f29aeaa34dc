/**
 * What a program draws, for engines that give it no name. It is inferred from the inputs that each of their
 * shaders declares, which survive minifying because script looks them up by name.
 */
import type { Link } from '../../capture/model.ts';
import { type Engine, SIGNS_IN_CODE, writerOf } from '../engines.ts';

/** The first row whose patterns are all found, in either stage, names the program. */
type Purposes = readonly (readonly [name: string, ...patterns: RegExp[]])[];

/** By the style's layer types. */
const MAP: Purposes = [
  ['symbol layer (text and icons)', /\bu_texture_icon\b/],
  ['symbol layer (text or SDF icons)', /\bu_is_halo\b/],
  ['symbol layer (icons)', /\ba_pos_offset\b/],
  ['line layer (gradient and dashes)', /\bu_image_dash\b/],
  ['line layer (dashes)', /\ba_pos_normal\b/, /\bv_tex_a\b/],
  ['line layer (gradient)', /\ba_pos_normal\b/, /\bu_image_height\b/],
  ['line layer (pattern)', /\ba_pos_normal\b/, /\bu_fade\b/],
  ['line layer', /\ba_pos_normal\b/],
  ['fill-extrusion layer (pattern)', /\bu_height_factor\b/],
  ['fill-extrusion layer', /\bu_vertical_gradient\b/],
  ['circle layer', /\bu_scale_with_map\b/],
  ['heatmap layer (density)', /\bu_intensity\b/],
  ['color-relief layer', /\bu_elevation_stops\b/],
  ['heatmap layer (colours)', /\bu_color_ramp\b/],
  ['raster layer', /\bu_brightness_low\b/],
  ['hillshade layer', /\bu_latrange\b/],
  ['hillshade layer (slopes)', /\bu_dimension\b/, /\ba_texture_pos\b/],
  ['background layer (pattern)', /\bu_pattern_size_a\b/],
  ['fill layer (patterned outline)', /\bv_pos_a\b/, /\bv_pos\b/],
  ['fill layer (pattern)', /\bv_pos_a\b/],
  ['fill layer (outline)', /\bu_outline_color;/, /\bv_pos\b/],
  ['layer blending', /\bu_backdrop\b/],
  ['terrain (heights)', /\bu_tile_bounds\b/],
  ['terrain', /\bu_ele_delta\b/, /\bu_texture\b/],
  ['fog', /\bu_fog_ground_blend\b/, /\bv_fog_pos\b/],
  ['terrain (depth)', /\bu_ele_delta\b/],
  ['sky', /\bu_sky_horizon_blend\b/],
  ['atmosphere', /\bu_sun_pos\b/],
  ['collision boxes', /\bv_(placed|collision)\b/],
  ['tile boundaries', /\bu_overlay\b/],
  ['fill layer', /#ifndef HAS_UNIFORM_u_color\b/, /= ?color ?\* ?opacity;/],
  ['background layer', /= ?u_color ?\* ?u_opacity;/],
  ['tile clipping or depth', /\{(fragColor|gl_FragColor)=vec4\(1\.0\);\}/],
];

const SKIA_SHAPES: Purposes = [
  ['text', /\binTextureCoords\b/],
  ['shadows', /\binShadowParams\b/],
  ['dashed lines', /\binDashParams\b/],
  ['circles and round corners', /\binCircleEdge\b/],
  ['ovals', /\binEllipseOffset/],
  ['rounded rectangles', /\bradii_selector\b/],
  ['stroked paths', /\bpts01Attr\b/],
  ['hairlines', /\bin(HairQuadEdge|ConicCoeffs)\b/],
  ['small paths', /\bfillBounds\b/, /\blocations\b/],
  ['path curves', /\bresolveLevel_and_idx\b/],
  ['path interiors', /\binputPoint\b/],
  ['paths', /\binPosition\b/],
  ['images', /\buTextureSampler_0_S0\b/],
  ['rectangles', /\bposition;/],
];

/** All that are found count, since one paint can have several. */
const SKIA_EFFECTS: Purposes = [
  ['a gradient', /\buleftBorderColor_|\bu(start|thresholds?)_S\d/],
  ['a blur', /\bu(offsetsAndKernel|kernel)_S\d/],
  ['an image', /\buTextureSampler_\d_S[1-9]/],
];

const CESIUM: Purposes = [
  ['the globe', /\bu_initialColor\b/],
  ['models and 3D Tiles', /\bczm_modelMaterial\b/],
  ['billboards and labels', /\bpositionHighAndScale\b/],
  ['points', /\bpositionHighAndSize\b/],
  ['polylines', /\bprevPosition3DHigh\b/],
  ['shapes on the ground', /\bextrudeDirection\b/],
  ['shapes', /\bposition3DHigh\b/],
  ['the atmosphere', /\bu_radiiAndDynamicAtmosphereColor\b/],
  ['the sky box', /\bu_cubeMap\b/],
  ['the sun', /\bu_radiusTS\b/],
  ['blending of translucent objects', /\bu_revealage\b/],
];

/** Finds every word by which an engine or a purpose is told. No match spans lines. */
export const TELLING_CODE = new RegExp(
  [
    ...[MAP, SKIA_SHAPES, SKIA_EFFECTS, CESIUM].flat().flatMap(([, ...patterns]) => patterns),
    ...SIGNS_IN_CODE,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

function matching(purposes: Purposes, { vertexSource, fragmentSource }: Link): string[] {
  return purposes
    .filter(([, ...patterns]) =>
      patterns.every((each) => each.test(fragmentSource) || each.test(vertexSource)),
    )
    .map(([name]) => name);
}

function skiaPurpose(link: Link): string {
  const [shape = 'shapes'] = matching(SKIA_SHAPES, link);
  const effects = matching(SKIA_EFFECTS, link);
  return `Skia’s ${shape}${effects.length > 0 ? ` with ${effects.join(' and ')}` : ''}`;
}

/** Such as `ScatterplotLayer` for `scatterplot-layer-fragment-shader`. */
function deckPurpose({ fragmentSource }: Link): string | undefined {
  return /#define SHADER_NAME ([a-z\d-]{1,60}?-layer)\b/
    .exec(fragmentSource)?.[1]
    ?.replace(/(?:^|-)(\w)/g, (_, initial: string) => initial.toUpperCase());
}

const READERS: Partial<Record<Engine, (link: Link) => string | undefined>> = {
  maplibre: (link) => matching(MAP, link)[0],
  mapbox: (link) => matching(MAP, link)[0],
  cesium: (link) => matching(CESIUM, link)[0],
  skia: skiaPurpose,
  deck: deckPurpose,
};

export function purposeOf(link: Link): string | undefined {
  return READERS[writerOf(link) ?? 'raw']?.(link);
}
