import type { Texture } from '../../capture/model.ts';
import type { Inspection } from '../../capture/inspection.ts';

export const DEFAULT_PAGE_PX = 2048;

/** Which page of the proposed atlas each texture goes on. Textures that are left out are not in it. */
export function atlasPageOf(inspection: Inspection): ReadonlyMap<Texture, number> {
  const textures = inspection.frame.draws.flatMap((draw) => draw.textures.map(({ texture }) => texture));
  return new Map(textures.filter((texture) => texture !== undefined).map((texture) => [texture, 0]));
}
