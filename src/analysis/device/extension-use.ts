/** Engines enable whatever is on offer. These are the signs that something really depends on an extension. */
import { formatName } from '../../capture/formats.ts';
import type { Context, Program, Texture } from '../../capture/model.ts';
import { TextureTarget } from '../../capture/texture.ts';
import { shaderNeeds } from './shader-needs.ts';

const LINEAR_FILTERS = new Set([0x2601, 0x2701, 0x2702, 0x2703]);
const FLOAT = /32F$|[A-Z] float$/;
const HALF_FLOAT = /16F$|half float$/;

type TextureTest = (format: string, texture: Texture) => boolean;

const named =
  (pattern: RegExp): TextureTest =>
  (format) =>
    pattern.test(format);
const filtered =
  (pattern: RegExp): TextureTest =>
  (format, { sampling, target }) =>
    pattern.test(format) &&
    !format.startsWith('DEPTH') &&
    target !== TextureTarget.renderbuffer &&
    sampling.slice(0, 2).some((filter) => LINEAR_FILTERS.has(filter));
const drawnInto =
  (pattern: RegExp): TextureTest =>
  (format, { isRenderTarget }) =>
    isRenderTarget && pattern.test(format) && !format.startsWith('DEPTH');

const TEXTURE_TESTS = new Map<string, TextureTest>([
  ['WEBGL_compressed_texture_s3tc', named(/^RGBA?_DXT/)],
  ['WEBGL_compressed_texture_s3tc_srgb', named(/^SRGB\w*_DXT/)],
  ['WEBGL_compressed_texture_pvrtc', named(/_PVRTC/)],
  ['WEBGL_compressed_texture_etc1', named(/_ETC1$/)],
  ['WEBGL_compressed_texture_etc', named(/_(ETC2|EAC)$/)],
  ['WEBGL_compressed_texture_astc', named(/_ASTC/)],
  ['EXT_texture_compression_bptc', named(/_BPTC/)],
  ['EXT_texture_compression_rgtc', named(/_RGTC/)],
  ['EXT_texture_norm16', named(/^R(G|GB|GBA)?16(_SNORM)?$/)],
  ['EXT_sRGB', named(/^SRGB(_ALPHA|8_ALPHA8)?$/)],
  [
    'WEBGL_depth_texture',
    (format, { target }) => format.startsWith('DEPTH') && target !== TextureTarget.renderbuffer,
  ],
  ['OES_texture_float', named(FLOAT)],
  ['OES_texture_half_float', named(HALF_FLOAT)],
  ['OES_texture_float_linear', filtered(FLOAT)],
  ['OES_texture_half_float_linear', filtered(HALF_FLOAT)],
  ['EXT_color_buffer_float', drawnInto(/(16|32|10)F$/)],
  ['WEBGL_color_buffer_float', drawnInto(FLOAT)],
  ['EXT_color_buffer_half_float', drawnInto(HALF_FLOAT)],
]);

export interface ExtensionUse {
  textures: Texture[];
  programs: Program[];
}

export function extensionUse({ textures, programs }: Context, name: string): ExtensionUse {
  const textureTest = TEXTURE_TESTS.get(name);
  const shaderName = name
    .replace('WEBGL_draw_buffers', 'EXT_draw_buffers')
    .replace('WEBGL_multi', 'ANGLE_multi');
  const isInstanced = ({ pipelines }: Program): boolean =>
    pipelines.some(({ state }) => state.layout.some((attribute) => attribute[5]! > 0));
  return {
    textures: textureTest ? textures.filter((texture) => textureTest(formatName(texture), texture)) : [],
    programs: programs.filter(
      (program) =>
        program.links.some((link) => shaderNeeds(link)?.extensions.includes(shaderName)) ||
        (name === 'ANGLE_instanced_arrays' && isInstanced(program)),
    ),
  };
}
