import type { Draw, Inspection } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/texture.ts';
import { planBatches } from '../batching/opportunities.ts';
import { findBreaks } from '../batching/reasons.ts';
import { TextureSlots } from '../batching/texture-slots.ts';
import { sum } from '../statistics.ts';
import { areaOf } from './pack.ts';
import type { AtlasProposal } from './pages.ts';

/** Draws and binds are for one frame. */
export interface AtlasSavings {
  /** Once the draws that could join without an atlas have joined. */
  drawsWithout: number;
  drawsWith: number;
  /** The page's own `bindTexture` calls. */
  binds: number;
  /** Inferred: it depends on how the engine fills its texture slots. */
  bindsSaved: number;
  /** Of the textures, and of the pages in the same format. */
  bytesWithout: number;
  bytesWith: number;
}

type PageOf = ReadonlyMap<Texture, number>;

/** One for each texture or page that a draw needs and the one before it didn't have. */
function neededBinds(draws: readonly Draw[], slots: TextureSlots, pageOf: PageOf): number {
  let binds = 0;
  let previous = new Set<unknown>();
  for (const { textures } of draws) {
    const needed = new Set(slots.usedIn(textures).map(({ texture }) => pageOf.get(texture!) ?? texture));
    for (const each of needed) if (!previous.has(each)) binds++;
    if (needed.size > 0) previous = needed;
  }
  return binds;
}

export function atlasSavings(inspection: Inspection, { pages, pageOf }: AtlasProposal): AtlasSavings {
  const { frame } = inspection;
  const slots = new TextureSlots(inspection);
  const { afterJoining, afterAtlas } = planBatches(frame.draws, findBreaks(frame, slots), slots, pageOf);
  const binds = frame.calls.find(({ method }) => method === 'bindTexture')?.count ?? 0;
  const avoided = neededBinds(frame.draws, slots, new Map()) - neededBinds(frame.draws, slots, pageOf);
  const textures = [...pageOf.keys()];
  const bytesWithout = sum(textures, ({ bytes }) => bytes ?? 0);
  const bytesWith = bytesWithout && (bytesWithout * sum(pages, areaOf)) / sum(textures, areaOf);
  return {
    bytesWithout,
    bytesWith,
    drawsWithout: afterJoining,
    drawsWith: afterAtlas,
    binds,
    bindsSaved: Math.min(binds, avoided),
  };
}
