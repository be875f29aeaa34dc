import { sum } from '../analysis/statistics.ts';
import { callSite } from '../analysis/call-site.ts';
import { sampledArea } from '../analysis/textures/inspected.ts';
import { formatShare, textureName } from '../analysis/textures/names.ts';
import { lastUseMs, ratesOf } from '../analysis/textures/use.ts';
import { counted, formatBytes } from '../analysis/wording.ts';
import type { Capture } from '../capture/capture.ts';
import { formatName } from '../capture/formats.ts';
import { TextureTarget } from '../capture/texture.ts';

/** The largest are listed; the JSON has them all. */
const MAX_TEXTURES_LISTED = 10;

const KINDS: Record<number, ReportedTexture['kind']> = {
  [TextureTarget.flat]: '2d',
  [TextureTarget.cube]: 'cube',
  [TextureTarget.array]: 'array',
  [TextureTarget.volume]: '3d',
};

export interface ReportedTexture {
  name: string;
  kind: '2d' | 'cube' | 'array' | '3d' | null;
  width: number;
  height: number;
  layers: number;
  levels: number;
  format: string | null;
  bytes: number | null;
  filled: number | null;
  sampled: number | null;
  /** Why `sampled` is null. */
  sampledReason: string | null;
  url: string | null;
  isRenderTarget: boolean;
  isDeleted: boolean;
  bindsPerFrame: number;
  uploadsPerSecond: number;
  lastUseMs: number | null;
  /** Where it was made, such as `scene.ts:41`. */
  site: string | null;
  contextIndex: number;
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

export function reportTextures({ textures, contexts }: Capture): ReportedTexture[] {
  const rates = contexts.map((context) => ratesOf(context, null));
  return textures.map((texture) => {
    const { width, height, layers, levels, bytes, url, isRenderTarget, isDeleted, context } = texture;
    const sampled = sampledArea(texture);
    const lastMs = lastUseMs(texture);
    return {
      name: textureName(texture),
      kind: KINDS[texture.target] ?? null,
      width,
      height,
      layers,
      levels,
      format: formatName(texture) || null,
      bytes: texture.isPreexisting && width === 0 ? null : bytes,
      filled: texture.picture?.filled ?? null,
      sampled: sampled.share,
      sampledReason: sampled.share === null ? sampled.reason : null,
      url: url || null,
      isRenderTarget,
      isDeleted,
      bindsPerFrame: rounded(rates[context.index]!.bindsPerFrame(texture)),
      uploadsPerSecond: rounded(rates[context.index]!.uploadsPerSecond(texture)),
      lastUseMs: lastMs === null ? null : rounded(lastMs),
      site: callSite(texture.stack)?.label ?? null,
      contextIndex: context.index,
    };
  });
}

function textureLine(texture: ReportedTexture): string {
  const { name, kind, width, height, format, bytes, filled, sampled, isRenderTarget } = texture;
  const facts = [
    [`${width} × ${height}`, kind !== '2d' && kind, format].filter(Boolean).join(' '),
    bytes === null ? 'size unavailable' : formatBytes(bytes),
    // A render target's alpha is often unused.
    filled !== null && !isRenderTarget && `${formatShare(filled)} filled`,
    sampled !== null && `${formatShare(sampled)} sampled`,
  ];
  return `  ${name}: ${facts.filter(Boolean).join(', ')}`;
}

/** For the text report. */
export function textureLines(textures: readonly ReportedTexture[]): string[] {
  const live = textures.filter(({ isDeleted, width }) => !isDeleted && width > 0);
  if (live.length === 0) return [];
  const bytesOf = ({ bytes }: ReportedTexture): number => bytes ?? 0;
  const unlisted = live.length - MAX_TEXTURES_LISTED;
  return [
    `${counted(live.length, 'texture')}, ${formatBytes(sum(live, bytesOf))}`,
    ...live
      .sort((a, b) => bytesOf(b) - bytesOf(a))
      .slice(0, MAX_TEXTURES_LISTED)
      .map(textureLine),
    ...(unlisted > 0 ? [`  and ${counted(unlisted, 'smaller one')}`] : []),
    '',
  ];
}
