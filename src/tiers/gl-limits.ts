/** The limits that a device profile can lower. */
export interface GlLimit {
  label: string;
  glEnum: number;
  /** The least that a conforming WebGL 1 context reports. Null where only WebGL 2 has the limit. */
  minWebgl1: number | null;
  minWebgl2: number;
}

function limit(label: string, glEnum: number, minWebgl1: number | null, minWebgl2: number): GlLimit {
  return { label, glEnum, minWebgl1, minWebgl2 };
}

/** The minimums are those of OpenGL ES 2.0 and 3.0, and of the anisotropy extension. */
export const GL_LIMITS = {
  MAX_TEXTURE_SIZE: limit('Largest texture', 0x0d33, 64, 2048),
  MAX_CUBE_MAP_TEXTURE_SIZE: limit('Largest cube map', 0x851c, 16, 2048),
  MAX_RENDERBUFFER_SIZE: limit('Largest renderbuffer', 0x84e8, 1, 2048),
  MAX_VIEWPORT_DIMS: limit('Largest viewport', 0x0d3a, 1, 2048),
  MAX_3D_TEXTURE_SIZE: limit('Largest 3D texture', 0x8073, null, 256),
  MAX_ARRAY_TEXTURE_LAYERS: limit('Texture array layers', 0x88ff, null, 256),
  MAX_TEXTURE_IMAGE_UNITS: limit('Texture units', 0x8872, 8, 16),
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: limit('Vertex texture units', 0x8b4c, 0, 16),
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: limit('Combined texture units', 0x8b4d, 8, 32),
  MAX_VERTEX_ATTRIBS: limit('Vertex attributes', 0x8869, 8, 16),
  MAX_VERTEX_UNIFORM_VECTORS: limit('Vertex uniform vectors', 0x8dfb, 128, 256),
  MAX_FRAGMENT_UNIFORM_VECTORS: limit('Fragment uniform vectors', 0x8dfd, 16, 224),
  MAX_VARYING_VECTORS: limit('Varying vectors', 0x8dfc, 8, 15),
  MAX_DRAW_BUFFERS: limit('Draw buffers', 0x8824, 4, 4),
  MAX_COLOR_ATTACHMENTS: limit('Colour attachments', 0x8cdf, 4, 4),
  MAX_SAMPLES: limit('Samples', 0x8d57, null, 4),
  MAX_TEXTURE_MAX_ANISOTROPY_EXT: limit('Anisotropy', 0x84ff, 2, 2),
} satisfies Record<string, GlLimit>;

export type LimitName = keyof typeof GL_LIMITS;
export type GlLimits = Partial<Record<LimitName, number>>;
export const LIMIT_NAMES = Object.keys(GL_LIMITS) as LimitName[];

/** The most that a context reports under these limits: never under the specification's minimum. */
export function forcedLimit(limits: GlLimits | undefined, name: LimitName, api: 'webgl' | 'webgl2'): number {
  const { minWebgl1, minWebgl2 } = GL_LIMITS[name];
  return Math.max(limits?.[name] ?? Infinity, api === 'webgl2' ? minWebgl2 : (minWebgl1 ?? minWebgl2));
}

/** Names match whatever their case or vendor prefix, as they do for `getExtension`. */
export function offersExtension(
  profile: { onlyExtensions?: readonly string[]; missingExtensions?: readonly string[] },
  name: string,
): boolean {
  const plain = (each: string): string => each.toLowerCase().replace(/^(webkit|moz)_/, '');
  const isListed = (names: readonly string[]): boolean => names.some((each) => plain(each) === plain(name));
  const { onlyExtensions, missingExtensions = [] } = profile;
  return (!onlyExtensions || isListed(onlyExtensions)) && !isListed(missingExtensions);
}
