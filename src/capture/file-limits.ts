/** What a capture may hold. Each limit is far above real use, and keeps a small file from filling the memory. */
import type { Capture } from './capture.ts';
import { CaptureError } from './schema.ts';

const MIB = 2 ** 20;

export const FILE_LIMITS = {
  /** Over twelve hours of frames. */
  inflatedBytes: 512 * MIB,
  /** The largest message that a browser will carry, so above any real batch. */
  lineChars: 64 * MIB,
  /** A report is searched as one string. */
  reportBytes: 384 * MIB,
  /** A profile, budget, warm-up list or array of frame times. */
  textBytes: 256 * MIB,
  /** A document sends two a second. */
  lines: 2_000_000,
  documents: 50_000,
  contexts: 50_000,
  programs: 500_000,
  textures: 1_000_000,
  stacks: 1_000_000,
} as const;

const COUNTED = ['documents', 'contexts', 'programs', 'textures', 'stacks'] as const;

export function pastLimit(limit: number, unit: string): CaptureError {
  return new CaptureError(`it is past the limit of ${limit.toLocaleString('en-US')} ${unit}`);
}

export function pastSizeLimit(limitBytes: number, of: string): CaptureError {
  return pastLimit(limitBytes / MIB, `MiB ${of}`);
}

export function checkCounts(capture: Capture): void {
  for (const name of COUNTED)
    if (capture[name].length > FILE_LIMITS[name]) throw pastLimit(FILE_LIMITS[name], name);
}
