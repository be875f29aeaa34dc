import { loadingEndsAtMs } from '../../analysis/loading.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { liveTextures, memorySteps, totalBytes } from '../../analysis/textures/memory.ts';
import { textureSummary } from '../../analysis/textures/names.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import type { MemorySample } from '../../capture/texture.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Finding, Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { memorySeverity, NOTABLE_BYTES, textureEvidence } from '../texture-advice.ts';

/** The least that is held must rise from each of these steps to the next: loading a level rises only once. */
const STEP_COUNT = 5;
/** Memory is sampled twice a second, and each step needs a sample of its own. */
const MIN_SPAN_MS = 4000;
/** A leak may begin late in a long recording, so its last stretches are tried too. */
const RECENT_SPANS_MS = [300_000, 60_000, 20_000];
/** The last step must add this share of the mean, or the growth is levelling off, as a cache's does. */
const STEADY_SHARE = 0.4;

function leastOf(samples: readonly MemorySample[]): MemorySample {
  return samples.reduce((least, sample) => (totalBytes(sample) < totalBytes(least) ? sample : least));
}

function isGrowing(floors: readonly MemorySample[]): boolean {
  const rises = floors.slice(1).map((floor, step) => totalBytes(floor) - totalBytes(floors[step]!));
  const grownBytes = totalBytes(floors.at(-1)!) - totalBytes(floors[0]!);
  return (
    grownBytes >= NOTABLE_BYTES &&
    rises.every((bytes) => bytes > 0) &&
    rises.at(-1)! >= (STEADY_SHARE * grownBytes) / rises.length
  );
}

export const growingMemory: Rule = {
  id: 'growing-memory',
  judge({ context, thresholds }) {
    const loadedAtMs = loadingEndsAtMs(context, thresholds);
    if (loadedAtMs === null || context.lastDrawnAtMs === null) return null;
    const endMs = context.lastDrawnAtMs;
    const playMs = endMs - Math.max(loadedAtMs, context.restoredAtMs.at(-1) ?? 0);
    for (const spanMs of [playMs, ...RECENT_SPANS_MS]) {
      if (spanMs > playMs || spanMs < MIN_SPAN_MS) continue;
      const steps = memorySteps(context, endMs - spanMs, endMs, STEP_COUNT);
      const floors = steps.map(leastOf);
      const [first, last] = [floors[0]!, floors.at(-1)!];
      // Still rising in the last step, too.
      if (!isGrowing(floors) || totalBytes(steps.at(-1)!.at(-1)!) <= totalBytes(last)) continue;
      const risingMs = (spanMs * (STEP_COUNT - 1)) / STEP_COUNT;
      const bytesPerMinute = ((totalBytes(last) - totalBytes(first)) * 60_000) / risingMs;
      const kept = liveTextures(context).filter(({ createdAtMs }) => createdAtMs >= endMs - spanMs);
      const sites = rankGroups(
        kept,
        ({ stack }) => stack,
        ({ bytes }) => bytes ?? 0,
      );
      const evidence: Finding['evidence'] = sites
        .slice(0, MAX_EVIDENCE_LINES - 1)
        .map(({ items, total }) =>
          textureEvidence(
            items.at(-1)!,
            `${counted(items.length, 'texture')} made and kept, ${formatBytes(total)} in all; the latest is ${textureSummary(items.at(-1)!)}`,
          ),
        );
      const bufferBytes = last.bufferBytes - first.bufferBytes;
      if (bufferBytes > 0) evidence.push({ text: `Buffers grew by ${formatBytes(bufferBytes)}` });
      return {
        severity: memorySeverity(bytesPerMinute),
        title: `GPU memory keeps growing, by ${formatBytes(bytesPerMinute)} a minute`,
        detail: `It rose throughout the last ${Math.round(spanMs / 1000)} s and has not levelled off. If that goes on, the browser will take the context away. A page that is still streaming in its world looks the same for a while.`,
        evidence,
        savingMs: null,
        saving: `${formatBytes(bytesPerMinute)} of GPU memory a minute`,
        fix: engineFix('dispose', context),
        basis: 'inferred',
      };
    }
    return null;
  },
};
