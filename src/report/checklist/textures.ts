import { largest, sum } from '../../analysis/statistics.ts';
import { counted, formatBytes, formatCount } from '../../analysis/wording.ts';
import type { Context, Texture } from '../../capture/model.ts';
import {
  type Check,
  fail,
  failedBy,
  findingsNamed,
  hasLoaded,
  notApplicable,
  pass,
  STILL_LOADING,
} from './check.ts';

/** An eighth of a 2 GB phone, whose GPU shares that memory with the system, the browser and the page. */
export const TEXTURE_BUDGET_BYTES = 256e6;

/** The most that contexts in use together held, where each holds its latest sample. */
function peakBytes(contexts: readonly Context[]): number {
  const changes = contexts.flatMap(({ memory }) => {
    const held = memory.map(({ textureBytes, targetBytes }) => textureBytes + targetBytes);
    return memory.map(({ atMs }, index) => ({ atMs, addedBytes: held[index]! - (held[index - 1] ?? 0) }));
  });
  let [bytes, peak] = [0, 0];
  for (const { addedBytes } of changes.sort((a, b) => a.atMs - b.atMs))
    peak = Math.max(peak, (bytes += addedBytes));
  return peak;
}

const longestSide = ({ width, height }: Texture): number => Math.max(width, height);

export const texturesFit: Check = {
  id: 'textures-fit',
  title: 'Textures fit',
  judge(facts) {
    const { contexts } = facts.main.document;
    const bytes = peakBytes(contexts);
    const memory = `Textures and render targets took up to ${formatBytes(bytes)}, of a budget of ${formatBytes(TEXTURE_BUDGET_BYTES)}.`;
    const oversized = failedBy(facts, 'oversized-textures');
    if (oversized) return { ...oversized, evidence: `${oversized.evidence} ${memory}` };
    if (bytes > TEXTURE_BUDGET_BYTES)
      return fail(memory, findingsNamed(facts, 'growing-memory', 'duplicate-textures', 'undrawn-textures'));

    if (contexts.some(({ isPreexisting, api }) => isPreexisting && api !== '2d'))
      return notApplicable('The sizes of textures from before the recording are unknown. Reload the page.');
    if (!hasLoaded(facts)) return STILL_LOADING;
    const textures = contexts.flatMap((context) => context.textures).filter(({ width }) => width > 0);
    const widest = largest(textures, longestSide);
    if (!widest) return notApplicable('No WebGL texture was recorded.');
    const unsized = sum(textures, (texture) => Number(texture.bytes === null));
    if (unsized > 0)
      return notApplicable(`${memory} That leaves out ${counted(unsized, 'texture')} of unknown format.`);
    const limit = widest.context.capabilities?.limits.MAX_TEXTURE_SIZE;
    const side = `The longest side is ${counted(longestSide(widest), 'pixel')}`;
    return pass(`${side}${limit ? `, of the ${formatCount(limit)} allowed` : ''}. ${memory}`);
  },
};
