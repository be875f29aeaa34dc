import type { Draw } from '../../capture/inspection.ts';
import type { Pass } from './passes.ts';
import { BOUNDARY_BITS } from './reasons.ts';

const ONE = 1;
const SRC_ALPHA = 0x302;
const ONE_MINUS_SRC_ALPHA = 0x303;
const FUNC_ADD = 0x8006;

/** Draws in a row that were the same in every inspected frame. */
export interface StaticLayer {
  draws: Draw[];
  /** What keeps a plain texture from standing in for them; null if nothing does. */
  obstacle: 'depth' | 'stencil' | 'blend' | null;
  /** By drawing one texture in their place. 0 where there is an obstacle. */
  saved: number;
}

/** Only painting over gives the same result when a group is flattened first. */
function obstacleOf({ target, state: { blend, depth, stencil } }: Draw): StaticLayer['obstacle'] {
  if (target.hasDepth && depth.length > 0) return 'depth';
  if (target.hasStencil && stencil.length > 0) return 'stencil';
  const [source, destination, , , equation] = blend;
  const isOver = (source === ONE || source === SRC_ALPHA) && destination === ONE_MINUS_SRC_ALPHA;
  return blend.length === 0 || (isOver && equation === FUNC_ADD) ? null : 'blend';
}

/** Largest saving first. */
export function staticLayersIn(
  passes: readonly Pass[],
  isDrawUnchanged: readonly boolean[],
  bitsByDraw: Int32Array,
): StaticLayer[] {
  const layers: StaticLayer[] = [];
  for (const { draws } of passes) {
    // With nothing moving in front of it or behind it, a pass is standing still and has no layers.
    if (draws.every(({ drawIndex }) => isDrawUnchanged[drawIndex])) continue;
    let layer: StaticLayer | undefined;
    for (const draw of draws) {
      if (!isDrawUnchanged[draw.drawIndex]) {
        layer = undefined;
        continue;
      }
      const obstacle = obstacleOf(draw);
      if (layer?.obstacle !== obstacle || bitsByDraw[draw.drawIndex]! & BOUNDARY_BITS)
        layer = { draws: [], obstacle, saved: 0 };
      if (layer.draws.push(draw) === 2) layers.push(layer);
      if (!obstacle) layer.saved = layer.draws.length - 1;
    }
  }
  return layers.sort((a, b) => b.saved - a.saved || b.draws.length - a.draws.length);
}
