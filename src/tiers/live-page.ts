import type { Context } from '../capture/model.ts';
import { traceOf } from './capture-trace.ts';
import type { CostModel } from './cost-model.ts';
import type { LiveQuality } from './override.ts';
import type { Tier } from './tiers.ts';

/** A running page, as calibrating and driving need it. Both methods reject once the work is to stop. */
export interface LivePage {
  context: Context;
  /** Resolves once the page has been told. */
  setQuality(quality: LiveQuality): Promise<void>;
  /** Resolves when more has been recorded, or after a while without. */
  nextBatch(): Promise<void>;
}

/** Frames arrive a batch late, and apps put off a resize. One that hasn't resized by now is not going to. */
export const REACTION_MS = 1000;

/** The live settings that are a tier's own. */
export function qualityAt({ tiers, adjusted }: CostModel, tier: Tier): LiveQuality {
  return {
    tier,
    pixelRatioCap: adjusted.includes('pixelRatioCap') ? tiers[tier].pixelRatioCap : undefined,
    anisotropyCap: adjusted.includes('anisotropy') ? tiers[tier].anisotropy : undefined,
  };
}

/** As the page is told it now, so under any cap that is in force. */
export function toldPixelRatio({ document }: Context): number {
  return document.device.signals?.pixelRatio ?? 1;
}

/** Resolves to the index, in the context's trace, of the first frame that was drawn under the new quality. */
export async function changeQuality(page: LivePage, quality: LiveQuality): Promise<number> {
  const { length: firstIndex, pixels } = traceOf(page.context);
  const pixelsBefore = pixels.at(-1);
  await page.setQuality(quality);
  const toldIndex = traceOf(page.context).length;
  for (let index = firstIndex; ; await page.nextBatch()) {
    const trace = traceOf(page.context);
    for (; index < trace.length; index++) {
      const waitedMs = trace.startMs.at(index)! - (trace.startMs.at(toldIndex) ?? Infinity);
      if (trace.pixels.at(index) !== pixelsBefore || waitedMs >= REACTION_MS) return index;
    }
  }
}
