import type { Draw, Inspection, SampledArea } from '../../capture/inspection.ts';
import { type Texture, TextureTarget } from '../../capture/texture.ts';

export interface TextureDraws {
  reading: Draw[];
  writing: Draw[];
}

const drawsByInspection = new WeakMap<Inspection, Map<Texture, TextureDraws>>();

/** The inspected frame's draws that read it, and those that draw into it. */
export function drawsOf(inspection: Inspection, texture: Texture): TextureDraws {
  let byTexture = drawsByInspection.get(inspection);
  if (!byTexture) {
    drawsByInspection.set(inspection, (byTexture = new Map()));
    for (const draw of inspection.frame.draws) {
      for (const [use, slots] of [
        ['reading', draw.textures],
        ['writing', draw.target.attachments],
      ] as const) {
        for (const { texture: used } of slots) {
          if (!used) continue;
          if (!byTexture.has(used)) byTexture.set(used, { reading: [], writing: [] });
          const draws = byTexture.get(used)![use];
          if (draws.at(-1) !== draw) draws.push(draw);
        }
      }
    }
  }
  return byTexture.get(texture) ?? { reading: [], writing: [] };
}

const NOTHING: SampledArea = { share: 0, mask: { width: 1, height: 1, runs: [1] } };

/** From its context's latest inspection. A texture that none of the frame's draws had bound is not sampled at all. */
export function sampledArea(texture: Texture): SampledArea {
  const inspection = texture.context.inspections.at(-1);
  const unknown = (reason: string): SampledArea => ({ share: null, reason });
  if (!inspection) return unknown('No frame has been inspected.');
  if (texture.target === TextureTarget.renderbuffer) return unknown('A renderbuffer can’t be sampled.');
  const measured = inspection.sampled.get(texture);
  if (measured) return measured;
  if (texture.createdAtMs > inspection.atMs || (texture.deletedAtMs ?? Infinity) < inspection.atMs)
    return unknown('It did not exist in the inspected frame.');
  const { omittedSteps } = inspection.frame;
  return omittedSteps > 0 || drawsOf(inspection, texture).reading.length > 0
    ? unknown('It was not measured in the inspected frame.')
    : NOTHING;
}
