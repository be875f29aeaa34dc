/** A device profile is what a page is told. Whatever it leaves out stays as it really is. */
import * as v from 'valibot';
import { type GlLimits, LIMIT_NAMES } from './gl-limits.ts';

export { forcedLimit, GL_LIMITS, type LimitName, offersExtension } from './gl-limits.ts';

export function between(min: number, max: number): v.GenericSchema<number> {
  const message = `Expected a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
}

function count(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(between(min, max), v.integer('Expected a whole number'));
}

/** These go into request headers, some between quotes. */
const headerText = v.pipe(v.string(), v.regex(/^[ !#-[\]-~]{0,300}$/, 'Expected plain ASCII with no quotes'));
const shortText = v.pipe(v.string(), v.maxLength(300));
const extensionNames = v.pipe(v.array(shortText), v.maxLength(200));

export const OPERATING_SYSTEMS = ['Android', 'iOS', 'Windows', 'macOS', 'Linux'] as const;
/** All that `navigator.deviceMemory` ever says. */
export const MEMORY_STEPS_GB = [0.25, 0.5, 1, 2, 4, 8, 16, 32] as const;

export const PROFILE_RANGES = { cores: [1, 256], pixelRatio: [0.25, 8] } as const;

export const deviceProfileSchema = v.strictObject({
  name: v.pipe(v.string(), v.trim(), v.nonEmpty('Expected a name'), v.maxLength(60)),
  description: v.optional(shortText),
  cores: v.optional(count(...PROFILE_RANGES.cores)),
  memoryGb: v.optional(v.picklist(MEMORY_STEPS_GB)),
  pixelRatio: v.optional(between(...PROFILE_RANGES.pixelRatio)),
  /** Also decides hover and touch points. */
  pointer: v.optional(v.picklist(['coarse', 'fine'])),
  reducedMotion: v.optional(v.boolean()),
  /** Both `prefers-reduced-data` and `saveData`. */
  reducedData: v.optional(v.boolean()),
  /** The user agent, platform and client hints all follow from this. */
  system: v.optional(
    v.strictObject({
      os: v.picklist(OPERATING_SYSTEMS),
      version: v.optional(v.pipe(v.string(), v.regex(/^\d{1,4}(\.\d{1,4}){0,2}$/, 'Expected one like 10.0'))),
      model: v.optional(headerText),
    }),
  ),
  gpu: v.optional(v.strictObject({ vendor: shortText, renderer: shortText })),
  /** The highest version on offer; 0 is none. */
  webgl: v.optional(v.picklist([0, 1, 2])),
  /** Of fragment shaders, on WebGL 1: WebGL 2 always has `highp`. */
  precision: v.optional(v.picklist(['highp', 'mediump'])),
  /** Read them through `forcedLimit`. */
  limits: v.optional(v.record(v.picklist(LIMIT_NAMES), count(0, 65_536))),
  /** Read these two through `offersExtension`. */
  onlyExtensions: v.optional(extensionNames),
  missingExtensions: v.optional(extensionNames),
});

export type DeviceProfile = v.InferOutput<typeof deviceProfileSchema>;

export function largestImage(sidePx: number | undefined): GlLimits {
  return {
    MAX_TEXTURE_SIZE: sidePx,
    MAX_CUBE_MAP_TEXTURE_SIZE: sidePx,
    MAX_RENDERBUFFER_SIZE: sidePx,
    MAX_VIEWPORT_DIMS: sidePx,
  };
}

const DESKTOP_COMPRESSION = [
  'WEBGL_compressed_texture_s3tc',
  'WEBGL_compressed_texture_s3tc_srgb',
  'EXT_texture_compression_bptc',
  'EXT_texture_compression_rgtc',
];

export const PROFILES: readonly DeviceProfile[] = [
  {
    name: 'low',
    description: 'A cheap Android phone',
    cores: 4,
    memoryGb: 2,
    pixelRatio: 2,
    pointer: 'coarse',
    system: { os: 'Android', version: '10', model: 'SM-J260F' },
    gpu: { vendor: 'ARM', renderer: 'Mali-T720' },
    limits: {
      ...largestImage(4096),
      MAX_TEXTURE_IMAGE_UNITS: 8,
      MAX_VERTEX_TEXTURE_IMAGE_UNITS: 8,
      MAX_COMBINED_TEXTURE_IMAGE_UNITS: 16,
      MAX_DRAW_BUFFERS: 4,
      MAX_COLOR_ATTACHMENTS: 4,
      MAX_SAMPLES: 4,
    },
    missingExtensions: [...DESKTOP_COMPRESSION, 'OES_texture_float_linear', 'EXT_float_blend'],
  },
  {
    name: 'medium',
    description: 'A mid-range Android phone',
    cores: 8,
    memoryGb: 8,
    pixelRatio: 3,
    pointer: 'coarse',
    system: { os: 'Android', version: '13', model: 'Pixel 4a' },
    gpu: { vendor: 'Qualcomm', renderer: 'Adreno (TM) 618' },
    limits: {
      ...largestImage(8192),
      MAX_TEXTURE_IMAGE_UNITS: 16,
      MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
      MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
      MAX_SAMPLES: 4,
    },
    missingExtensions: DESKTOP_COMPRESSION,
  },
  {
    name: 'high',
    description: 'A desktop with a discrete GPU',
    cores: 16,
    memoryGb: 8,
    pixelRatio: 2,
    pointer: 'fine',
    system: { os: 'Windows', version: '15' },
    gpu: {
      vendor: 'Google Inc. (NVIDIA)',
      renderer: 'ANGLE (NVIDIA, NVIDIA GeForce RTX 3070 Direct3D11 vs_5_0 ps_5_0, D3D11)',
    },
  },
  {
    name: 'mali-400',
    description: 'An old Android phone: WebGL 1, and no highp',
    cores: 4,
    memoryGb: 1,
    pixelRatio: 1.5,
    pointer: 'coarse',
    system: { os: 'Android', version: '7', model: 'SM-J320F' },
    gpu: { vendor: 'ARM', renderer: 'Mali-400 MP' },
    webgl: 1,
    precision: 'mediump',
    limits: {
      ...largestImage(4096),
      MAX_TEXTURE_IMAGE_UNITS: 8,
      MAX_VERTEX_TEXTURE_IMAGE_UNITS: 0,
      MAX_COMBINED_TEXTURE_IMAGE_UNITS: 8,
      MAX_VERTEX_ATTRIBS: 16,
      MAX_VERTEX_UNIFORM_VECTORS: 256,
      MAX_FRAGMENT_UNIFORM_VECTORS: 256,
      MAX_VARYING_VECTORS: 12,
    },
    onlyExtensions: [
      'EXT_blend_minmax',
      'EXT_shader_texture_lod',
      'OES_standard_derivatives',
      'OES_vertex_array_object',
      'WEBGL_compressed_texture_etc1',
      'WEBGL_debug_renderer_info',
      'WEBGL_debug_shaders',
      'WEBGL_depth_texture',
      'WEBGL_lose_context',
    ],
  },
  { name: 'webgl1-only', description: 'This device, without WebGL 2', webgl: 1 },
  { name: 'no-webgl', description: 'This device, without WebGL', webgl: 0 },
  { name: 'reduced-motion', description: 'A user who prefers reduced motion', reducedMotion: true },
  { name: 'reduced-data', description: 'A user on a metered connection', reducedData: true },
];

export function builtInProfile(name: string): DeviceProfile | undefined {
  return PROFILES.find((profile) => profile.name === name);
}

/** Whatever the order of their fields. */
export function isSameProfile(a: DeviceProfile | undefined, b: DeviceProfile | undefined): boolean {
  const [first, second] = [a, b].map((profile) =>
    JSON.stringify(profile && v.parse(deviceProfileSchema, profile)),
  );
  return first === second;
}
