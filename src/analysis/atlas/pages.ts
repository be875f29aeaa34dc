import type { Inspection } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/texture.ts';
import { findCandidates, type LeftOutReason } from './candidates.ts';
import { groupNeighbours } from './neighbours.ts';
import { DEFAULT_PACK_OPTIONS, type PackOptions, packPages, type Page } from './pack.ts';

export interface AtlasProposal {
  pages: Page<Texture>[];
  /** Textures that are left out are not in it. */
  pageOf: ReadonlyMap<Texture, number>;
  /** Those that break batches and can't be packed. */
  leftOut: ReadonlyMap<Texture, LeftOutReason>;
}

/** Packs the textures that break the inspected frame's batches. */
export function proposeAtlas(inspection: Inspection, options = DEFAULT_PACK_OPTIONS): AtlasProposal {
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
export function atlasPageOf(inspection: Inspection, options?: PackOptions): ReadonlyMap<Texture, number> {
  return proposeAtlas(inspection, options).pageOf;
}
