import type { Page } from 'puppeteer-core';
import { DRAW_SCENES, type DrawSceneId, type Mode } from '../../demo/scenes.ts';
import { sum } from '../../src/analysis/statistics.ts';
import type { Capture } from '../../src/capture/capture.ts';

export type { Mode };

/** Serve this folder; the paths below are within it. */
export const DEMO_FOLDER = 'dist/demo';

export interface DemoScene {
  /** Such as `sprites (500)`. */
  name: string;
  id: DrawSceneId;
  /** Sprites, tiles, particles or crates. The tile map and the crates have a few other objects too. */
  count: number;
  /** The first is `unoptimised`. */
  modes: Mode[];
}

export const DEMO_SCENES: DemoScene[] = Object.entries(DRAW_SCENES).flatMap(([id, { counts, modes }]) =>
  counts.map((count) => ({
    name: `${id} (${count})`,
    id: id as DrawSceneId,
    count,
    modes: Object.keys(modes) as Mode[],
  })),
);

/**
 * A still scene draws one frame over and over, so pictures can be compared. All of it is then a static layer:
 * to tell the tile map from what flies over it, pass `still: false`.
 */
export function scenePath(
  { id, count }: Pick<DemoScene, 'id' | 'count'>,
  mode: Mode,
  { still = true } = {},
): string {
  return `${id}/index.html?mode=${mode}&count=${count}${still ? '&still=1' : ''}`;
}

export async function waitForFrames(page: Page, frameCount: number): Promise<void> {
  await page.waitForFunction(`window.sceneFrame >= ${frameCount}`);
}

/** The WebGL draws of the last frame that had any, or 0. Frames are whole once the recording has finished. */
export function drawsPerFrame(capture: Capture): number {
  const frames = capture.documents.flatMap((document) => document.frames);
  return frames.map(({ work }) => sum(work, ({ draws }) => draws)).findLast((draws) => draws > 0) ?? 0;
}

/** RGBA bytes of a still scene's canvas. It makes no context and no call that a recorder would see. */
export async function readPicture(page: Page): Promise<Uint8Array> {
  await waitForFrames(page, 1);
  const base64 = await page.$eval('canvas', async (canvas) => {
    const frame = new VideoFrame(canvas, { timestamp: 0 });
    const bytes = new Uint8Array(frame.allocationSize({ format: 'RGBA' }));
    await frame.copyTo(bytes, { format: 'RGBA' });
    frame.close();
    return (bytes as Uint8Array & { toBase64: () => string }).toBase64();
  });
  return Buffer.from(base64, 'base64');
}

export interface Tolerance {
  /** How far a channel may be off, out of 255, before its pixel counts as different. */
  levels: number;
  /** How many pixels may be different. */
  pixels: number;
}

/** How closely a mode's picture matches the unoptimised one. */
export function toleranceFor({ id }: Pick<DemoScene, 'id'>, mode: Mode): Tolerance {
  // Canvas 2D rounds each blend its own way, and that adds up where sprites overlap.
  if (mode === 'canvas2d') return { levels: 3, pixels: 0 };
  // Instancing moves a matrix product from the CPU's doubles to the GPU's floats, which can tip a pixel on an edge.
  if (id === 'crates') return { levels: 0, pixels: 20 };
  return { levels: 0, pixels: 0 };
}

export function countDifferentPixels(first: Uint8Array, second: Uint8Array, levels = 0): number {
  if (first.length !== second.length) throw new Error('The pictures differ in size.');
  let count = 0;
  for (let pixel = 0; pixel < first.length; pixel += 4) {
    let largest = 0;
    for (let at = pixel; at < pixel + 4; at++)
      largest = Math.max(largest, Math.abs(first[at]! - second[at]!));
    if (largest > levels) count++;
  }
  return count;
}
