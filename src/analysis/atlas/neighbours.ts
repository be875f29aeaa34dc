import type { Draw } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/texture.ts';
import { rankGroups } from '../statistics.ts';
import { areaOf, type PackOptions, padded } from './pack.ts';

/** What the packer reaches with mixed sizes. A group that is fuller would often have to be split again. */
const RELIABLE_OCCUPANCY = 0.9;

interface Group {
  textures: Texture[];
  areaPx: number;
}

/**
 * Groups of at most a page each. Textures that follow each other most often are joined first, since each time
 * that the next one is on another page costs a draw.
 */
export function groupNeighbours(
  textures: Texture[],
  draws: readonly Draw[],
  options: PackOptions,
): Texture[][] {
  const groups = new Map<Texture | undefined, Group>(
    textures.map((texture) => [texture, { textures: [texture], areaPx: areaOf(padded(texture, options)) }]),
  );
  const steps: [Texture, Texture][] = [];
  let previous: Texture | undefined;
  for (const draw of draws) {
    for (const { texture } of draw.textures) {
      if (!texture || !groups.has(texture)) continue;
      if (previous && previous !== texture)
        steps.push(previous.index < texture.index ? [previous, texture] : [texture, previous]);
      previous = texture;
    }
  }

  const limitPx = options.pagePx ** 2 * RELIABLE_OCCUPANCY;
  const pairs = rankGroups(
    steps,
    ([first, second]) => `${first.index} ${second.index}`,
    () => 1,
  );
  for (const { items } of pairs) {
    const [kept, joining] = items[0]!.map((texture) => groups.get(texture)!) as [Group, Group];
    if (kept === joining || kept.areaPx + joining.areaPx > limitPx) continue;
    kept.areaPx += joining.areaPx;
    for (const texture of joining.textures) {
      kept.textures.push(texture);
      groups.set(texture, kept);
    }
  }
  return [...new Set(groups.values())].map((group) => group.textures);
}
