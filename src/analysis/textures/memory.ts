import type { Context, Texture } from '../../capture/model.ts';
import type { MemorySample } from '../../capture/texture.ts';
import { between, lastBefore } from '../../capture/timeline.ts';
import { sum } from '../statistics.ts';

export function totalBytes({ textureBytes, targetBytes, bufferBytes }: MemorySample): number {
  return textureBytes + targetBytes + bufferBytes;
}

export function bytesOf(textures: readonly Texture[]): number {
  return sum(textures, ({ bytes }) => bytes ?? 0);
}

export function liveTextures({ textures }: Context): Texture[] {
  return textures.filter(({ isDeleted }) => !isDeleted);
}

export function memoryAt({ memory }: Context, atMs: number): MemorySample {
  return { textureBytes: 0, targetBytes: 0, bufferBytes: 0, ...lastBefore(memory, atMs), atMs };
}

/** `count` even steps of a stretch, each with the samples that held in it: the one from before, and its own. */
export function memorySteps(
  context: Context,
  startMs: number,
  endMs: number,
  count: number,
): MemorySample[][] {
  const stepMs = (endMs - startMs) / count;
  return Array.from({ length: count }, (_, step) => {
    const fromMs = startMs + step * stepMs;
    return [memoryAt(context, fromMs), ...between(context.memory, fromMs, fromMs + stepMs)];
  });
}
