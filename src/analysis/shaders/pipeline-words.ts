/** A pipeline's state in a few words. */
import type { PipelineState } from '../../capture/schema.ts';
import { counted } from '../wording.ts';

const MODES = ['points', 'lines', 'line loop', 'line strip', 'triangles', 'triangle strip', 'triangle fan'];
/** By the source and destination factors for colour. */
const BLENDS: Record<string, string> = {
  '770,771': 'alpha blending',
  '1,771': 'premultiplied blending',
  '1,1': 'additive blending',
  '770,1': 'additive blending',
  '774,771': 'multiply blending',
  '0,768': 'multiply blending',
  '1,769': 'screen blending',
};
const FORMATS: Record<number, string> = {
  0x1907: 'RGB',
  0x1908: 'RGBA',
  0x8051: 'RGB8',
  0x8058: 'RGBA8',
  0x8229: 'R8',
  0x822d: 'R16F',
  0x822e: 'R32F',
  0x8814: 'RGBA32F',
  0x881a: 'RGBA16F',
  0x8c3a: 'R11F_G11F_B10F',
  0x8c43: 'SRGB8_ALPHA8',
};
const FIRST_DEPTH_OR_STENCIL_POINT = 0x8d00;
const DEPTH_STENCIL_POINT = 0x821a;
const CULL_FRONT = 0x0404;

function targetWords(target: PipelineState['target']): string {
  if (target.length === 0) return 'to the canvas';
  const formats = target
    .filter(([point = 0]) => point !== DEPTH_STENCIL_POINT && point < FIRST_DEPTH_OR_STENCIL_POINT)
    .map(([, format = 0]) => FORMATS[format] ?? `format 0x${format.toString(16)}`);
  const samples = target[0]?.[2] ?? 0;
  return `to a target (${formats.join(' + ') || 'depth only'}${samples > 1 ? `, ${samples} samples` : ''})`;
}

export function pipelineWords({
  mode,
  blend,
  depth,
  stencil,
  cull,
  colorMask,
  layout,
  target,
}: PipelineState): string {
  return [
    `${MODES[mode] ?? 'primitives'} ${targetWords(target)}`,
    blend.length === 0 ? 'opaque' : (BLENDS[blend.slice(0, 2).join()] ?? 'custom blending'),
    depth.length > 0 && (depth[1] ? 'depth test' : 'depth test without writes'),
    stencil.length > 0 && 'stencil test',
    cull.length > 0 && `${cull[0] === CULL_FRONT ? 'front' : 'back'} faces culled`,
    colorMask.includes(0) && 'colour mask',
    counted(layout.length, 'attribute') + (layout.some((row) => row[5]) ? ' with instancing' : ''),
  ]
    .filter(Boolean)
    .join(', ');
}
