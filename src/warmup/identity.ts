/** Ids that depend on content alone, so that the same pipeline has the same id in every capture. */
import type { Link, Pipeline } from '../capture/model.ts';
import { setupText } from './facts.ts';
import type { ListedState } from './types.ts';

/** Two independent 32-bit lanes: a clash among thousands of pipelines is out of the question. */
function hashOf(...texts: string[]): string {
  let low = 0x811c_9dc5;
  let high = 0x2545_f491;
  for (const text of texts) {
    for (let index = 0; index <= text.length; index++) {
      // Past the end this is NaN, which counts as a separator.
      const code = text.charCodeAt(index) | 0;
      low = Math.imul(low ^ code, 0x0100_0193);
      high = Math.imul(high + code, 0x9e37_79b1) ^ (high >>> 15);
    }
  }
  return [low, high].map((lane) => (lane >>> 0).toString(36).padStart(7, '0')).join('');
}

const linkIds = new WeakMap<Link, string>();

export function linkId(link: Link): string {
  if (!linkIds.has(link))
    linkIds.set(link, hashOf(link.vertexSource, link.fragmentSource, setupText(link.setup)));
  return linkIds.get(link)!;
}

/** The link that was in force at the pipeline's first draw. */
export function linkOf({ program, atMs }: Pipeline): Link | undefined {
  return program.links.findLast((link) => link.atMs <= atMs);
}

export function listedState({ state, switches }: Pipeline): ListedState {
  const { mode, blend, depth, stencil, cull, colorMask, layout } = state;
  const target = state.target.toSorted((a, b) => a[0]! - b[0]!);
  return { mode, blend, depth, stencil, cull, colorMask, layout, target, switches };
}

export function pipelineId(link: Link, pipeline: Pipeline): string {
  return hashOf(linkId(link), JSON.stringify(listedState(pipeline)));
}
