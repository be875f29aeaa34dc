import { variantIndexOf } from '../../analysis/variants.ts';
import type { Capture } from '../../capture/capture.ts';

/** Half a frame, so that the panel answers input between slices. */
export const SLICE_MS = 8;

/**
 * Reads new programs for one slice, the latest context's first, and returns whether any are left. From the
 * first call on, analysis of these contexts works with what has been read instead of blocking for the rest.
 */
export function readVariantsForASlice({ contexts }: Capture): boolean {
  const endMs = performance.now() + SLICE_MS;
  const indexes = contexts.map(variantIndexOf).reverse();
  for (const index of indexes) {
    index.isPaced = true;
    while (index.unreadLinks > 0 && performance.now() < endMs) index.readNext();
  }
  return indexes.some(({ unreadLinks }) => unreadLinks > 0);
}
