import { proposeRepacks } from '../../analysis/atlas/repack.ts';
import { sum } from '../../analysis/statistics.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import type { Inspection } from '../../capture/inspection.ts';
import type { Rule, Verdict } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

/** Less is not worth new assets. */
const MIN_BYTES_SAVED = 500_000;
/** A whole 2048 px sheet, which a weak phone feels. */
const MEDIUM_BYTES_SAVED = 16_000_000;

function judgeInspection(inspection: Inspection): Verdict | null {
  const repacks = proposeRepacks(inspection, 'filled');
  const bytesSaved = sum(repacks, (repack) => repack.bytesSaved);
  if (bytesSaved < MIN_BYTES_SAVED) return null;
  return {
    severity: bytesSaved >= MEDIUM_BYTES_SAVED ? 'medium' : 'low',
    title: `${counted(repacks.length, 'sheet is', 'sheets are')} mostly empty`,
    detail: 'Transparent pixels take as much GPU memory, and as long to upload, as any others.',
    evidence: repacks.slice(0, MAX_EVIDENCE_LINES).map(({ texture, share, pages, bytesSaved: saved }) => {
      const sizes = pages.map(({ width, height }) => `${width} × ${height}`).join(' and ');
      const filled = share < 0.01 ? 'under 1' : Math.round(share * 100);
      return {
        text: `${textureName(texture)} (${texture.width} × ${texture.height}) is ${filled}% filled and would fit ${sizes}, saving ${formatBytes(saved)}`,
        textureIndex: texture.index,
      };
    }),
    savingMs: null,
    saving: `${formatBytes(bytesSaved)} of GPU memory`,
    fix: 'Pack the sheet again with trimming and a smaller page size, or export the repack from the atlas proposal in Textures. Leave a sheet as it is if its alpha holds data, or if the page adds to it later.',
    basis: 'measured',
  };
}

/** Findings are judged again at every batch, and packing is too slow for that. */
const verdicts = new WeakMap<Inspection, { sheetCount: number; verdict: Verdict | null }>();

export const sparseAtlas: Rule = {
  id: 'sparse-atlas',
  judge({ context }) {
    const inspection = context.inspections.at(-1);
    if (!inspection) return null;
    // A texture loses its picture when it is deleted.
    const sheetCount = sum(context.textures, ({ picture }) => (picture ? 1 : 0));
    if (verdicts.get(inspection)?.sheetCount !== sheetCount)
      verdicts.set(inspection, { sheetCount, verdict: judgeInspection(inspection) });
    return verdicts.get(inspection)!.verdict;
  },
};
