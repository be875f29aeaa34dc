/** What a tier override did, in the words that every output uses. */
import type { RecordedDocument } from '../capture/model.ts';
import type { RefusedCall } from '../capture/override-reader.ts';
import { between } from '../capture/timeline.ts';
import { GL_LIMITS } from '../tiers/gl-limits.ts';
import type { LiveQuality, Override, Slowdowns } from '../tiers/override.ts';
import type { DeviceProfile } from '../tiers/profiles.ts';
import type { Hitch } from './hitch.ts';
import { sum } from './statistics.ts';
import { counted, formatMs } from './wording.ts';

export const PROFILE_CAVEAT = 'A profile changes what the page is told, not how fast the GPU is.';

function present(phrases: (string | false | 0 | undefined)[]): string[] {
  return phrases.filter((phrase) => typeof phrase === 'string');
}

/** Such as "4 cores, 2 GB, touch". */
export function profileFacts(profile: DeviceProfile): string {
  const { cores, memoryGb, pointer, pixelRatio, system, gpu, webgl, precision, limits } = profile;
  const facts = present([
    system?.os,
    gpu?.renderer,
    cores && counted(cores, 'core'),
    memoryGb && `${memoryGb} GB`,
    pointer && (pointer === 'coarse' ? 'touch' : 'mouse'),
    pixelRatio && `pixel ratio ${pixelRatio}`,
    limits?.MAX_TEXTURE_SIZE && `textures up to ${limits.MAX_TEXTURE_SIZE} px`,
    webgl === 0 && 'no WebGL',
    webgl === 1 && 'no WebGL 2',
    precision === 'mediump' && 'no highp',
    profile.reducedMotion && 'reduced motion',
    profile.reducedData && 'reduced data',
  ]);
  return facts.join(', ');
}

function slowdownPhrases({ cpuFactor, msPerMegapixel, thermal }: Slowdowns = {}): string[] {
  return present([
    cpuFactor && `frame script slowed ${cpuFactor}×`,
    msPerMegapixel && `${msPerMegapixel} ms a megapixel`,
    thermal && `heating to ${thermal.factor}× over ${thermal.seconds} s`,
  ]);
}

function livePhrases({ tier, pixelRatioCap, anisotropyCap }: LiveQuality = {}): string[] {
  return present([
    tier && `tier ${tier}`,
    pixelRatioCap && `pixel ratio at most ${pixelRatioCap}`,
    anisotropyCap && `anisotropy at most ${anisotropyCap}`,
  ]);
}

/** Empty if nothing is forced. */
export function overrideSummary({ profile, failsCalls, slowdowns, live }: Override): string {
  const device = present([
    profile && `profile “${profile.name}”`,
    profile && failsCalls && 'refused calls fail',
  ]);
  return [...device, ...livePhrases(live), ...slowdownPhrases(slowdowns)].join(', ');
}

/** Such as "Largest texture: under a forced limit of 4096, texImage2D asks for 8192 anyway". */
export function refusalText({ method, limit, used, allowed, hasFailed }: RefusedCall): string {
  const text =
    limit === 'highp'
      ? 'With no highp on offer, a fragment shader uses it anyway'
      : `${GL_LIMITS[limit].label}: under a forced limit of ${allowed}, ${method} asks for ${used} anyway`;
  return hasFailed ? `${text}, and was made to fail` : text;
}

export function slowdownMsIn(document: RecordedDocument, fromMs = -Infinity, toMs = Infinity): number {
  return sum(between(document.override?.waits ?? [], fromMs, toMs), ({ durationMs }) => durationMs);
}

export function slowdownMsInHitch(document: RecordedDocument, { startMs, durationMs }: Hitch): number {
  return slowdownMsIn(document, startMs, startMs + durationMs);
}

/** Follows a hitch's headline. Empty without a slowdown. */
export function slowdownAside(document: RecordedDocument, hitch: Hitch): string {
  const addedMs = slowdownMsInHitch(document, hitch);
  return addedMs > 0 ? `, ${formatMs(addedMs)} of it added by the forced slowdown` : '';
}

/** An engine may put off its resize until a timer or its next check of the window's size. */
export const REACTION_MS = 1500;

/**
 * Whether a canvas was resized soon after the page was last told of a new pixel ratio while it ran.
 * Undefined if it has not been told of one.
 */
export function pixelRatioReaction(
  document: RecordedDocument,
): { atMs: number; hasResized: boolean } | undefined {
  const change = document.override?.changes.findLast(({ newPixelRatio }) => newPixelRatio !== undefined);
  if (!change || !document.contexts.some(({ atMs }) => atMs < change.atMs)) return undefined;
  return {
    atMs: change.atMs,
    hasResized: between(document.resizes, change.atMs, change.atMs + REACTION_MS).length > 0,
  };
}
