import type { Inspection } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/texture.ts';
import { type AtlasOptions, findCandidates, type LeftOutReason } from './candidates.ts';
import { groupNeighbours } from './neighbours.ts';
import { DEFAULT_PACK_OPTIONS, packPages, type Page, surelyFitOnePage } from './pack.ts';

export interface AtlasProposal {
  pages: Page<Texture>[];
  /** Textures that are left out are not in it. */
  pageOf: ReadonlyMap<Texture, number>;
  /** Those that break batches and can't be packed. */
  leftOut: ReadonlyMap<Texture, LeftOutReason>;
}

/** Packs the textures that break the inspected frame's batches. */
export function proposeAtlas(
  inspection: Inspection,
  options: AtlasOptions = DEFAULT_PACK_OPTIONS,
): AtlasProposal {
  const { textures, leftOut } = findCandidates(inspection, options);
  const pages: Page<Texture>[] = [];
  for (const page of packPages(groupNeighbours(textures, inspection.frame.draws, options), options)) {
    if (page.places.length > 1) pages.push(page);
    else leftOut.set(page.places[0]!.item, 'alone');
  }
  const pageOf = new Map(pages.flatMap(({ places }, index) => places.map(({ item }) => [item, index])));
  return { pages, pageOf, leftOut };
}

/** Which page of the proposed atlas each texture goes on. Textures that are left out are not in it. */
export function atlasPageOf(inspection: Inspection): ReadonlyMap<Texture, number> {
  const { textures } = findCandidates(inspection, DEFAULT_PACK_OPTIONS);
  // Finding the places is the slow part, and one page needs none.
  if (surelyFitOnePage(textures, DEFAULT_PACK_OPTIONS))
    return new Map(textures.map((texture) => [texture, 0]));
  return proposeAtlas(inspection).pageOf;
}
