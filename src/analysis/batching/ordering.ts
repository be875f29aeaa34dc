/** Which draws may trade places without changing the picture. */
import type { Draw } from '../../capture/inspection.ts';

/** `LESS`, `LEQUAL`, `GREATER` and `GEQUAL`: the tests under which the nearest surface wins in any order. */
const ORDERING_TESTS = new Set([0x201, 0x203, 0x204, 0x206]);

/** The class of draws whose result depends on what was drawn before them. */
export const ORDERED = 0;

/**
 * Draws of one class, other than `ORDERED`, are sorted out by the depth buffer. The class holds the test and
 * the colour mask: a mesh that only writes depth hides what comes after it, but not what came before.
 */
export function depthClassOf({ target, state: { blend, depth, stencil, colorMask } }: Draw): number {
  const isOpaque = blend.length === 0 && stencil.length === 0;
  if (!isOpaque || !target.hasDepth || !depth[1] || !ORDERING_TESTS.has(depth[0]!)) return ORDERED;
  return colorMask.reduce((bits, channel) => 2 * bits + (channel ? 1 : 0), depth[0]!);
}
