import type { Capture } from '../capture/capture.ts';

export interface ReportedTexture {
  width: number;
  height: number;
  bytes: number | null;
  filled: number | null;
  sampled: number | null;
  url: string | null;
  isDeleted: boolean;
  contextIndex: number;
}

export function reportTextures(capture: Capture): ReportedTexture[] {
  return capture.textures.map(({ width, height, bytes, url, isDeleted, context }) => ({
    width,
    height,
    bytes,
    filled: null,
    sampled: null,
    url: url || null,
    isDeleted,
    contextIndex: context.index,
  }));
}

/** For the text report. */
export function textureLines(_textures: readonly ReportedTexture[]): string[] {
  return [];
}
