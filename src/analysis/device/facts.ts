/**
 * What a recorded document was told about its device. The recorder makes no context of its own, so what the
 * page never asked for is assumed, and said to be.
 */
import type { Capabilities } from '../../capture/device.ts';
import type { Context, RecordedDocument } from '../../capture/model.ts';
import type { DeviceFacts } from '../../tiers/device-facts.ts';

export interface RecordedFacts {
  facts: DeviceFacts;
  /** Sentences. Empty where all that the rules need was measured. */
  assumptions: string[];
}

/** The WebGL context that says most about the device: `preferred` if it is one, or else the latest of the highest kind. */
export function describedContext(document: RecordedDocument, preferred?: Context): Context | undefined {
  if (preferred?.capabilities) return preferred;
  const described = document.contexts.filter(({ capabilities }) => capabilities);
  return described.findLast(({ api }) => api === 'webgl2') ?? described.at(-1);
}

/** `context.renderer` is the real one, which the times come from. */
export function toldRenderer({ document, renderer }: Context): string | null {
  return document.override?.profile?.gpu?.renderer ?? renderer;
}

export function hasHighp({ precision }: Capabilities): boolean {
  return precision.some(
    ({ stage, format, bits }) => stage === 'FRAGMENT' && format === 'HIGH_FLOAT' && bits > 0,
  );
}

/** Undefined where the signals were not recorded. */
export function recordedFacts(document: RecordedDocument, preferred?: Context): RecordedFacts | undefined {
  const { signals, refusedApis } = document.device;
  if (!signals) return undefined;
  const wasMade = (kind: Context['api']): boolean => document.contexts.some(({ api }) => api === kind);
  const isOffered = (kind: 'webgl' | 'webgl2'): boolean =>
    wasMade(kind) || (signals.apis.includes(kind) && !refusedApis.has(kind));
  const offered = !isOffered('webgl') ? 0 : isOffered('webgl2') ? 2 : 1;
  const forced = document.override?.profile?.webgl ?? 2;
  const webgl = wasMade('webgl2')
    ? 2
    : wasMade('webgl') && forced === 0
      ? 1
      : offered < forced
        ? offered
        : forced;
  const context = describedContext(document, preferred);
  const capabilities = context?.capabilities;
  const assumptions = [
    webgl > 0 &&
      !wasMade(webgl === 2 ? 'webgl2' : 'webgl') &&
      `The page never asked for WebGL ${webgl}. The browser has it, so it is taken to work.`,
    webgl > 0 && !capabilities && 'No WebGL context was described, so the GPU is taken to pass its rules.',
    webgl === 1 &&
      capabilities &&
      toldRenderer(context) === null &&
      'The GPU’s name is unavailable, so it is taken not to be an old one.',
  ];
  const { cores, memoryGb, coarsePointer, reducedMotion, reducedData, saveData } = signals;
  return {
    facts: {
      cores,
      memoryGb,
      coarsePointer,
      reducedMotion,
      reducedData,
      saveData,
      webgl,
      renderer: context ? toldRenderer(context) : null,
      maxTextureSize: capabilities?.limits.MAX_TEXTURE_SIZE ?? null,
      hasHighp: capabilities ? hasHighp(capabilities) : null,
    },
    assumptions: assumptions.filter((text) => typeof text === 'string'),
  };
}

/** What is known of the real device: the facts that a profile forced are taken out. */
export function unforcedFacts({ override }: RecordedDocument, facts: DeviceFacts): DeviceFacts {
  const profile = override?.profile;
  if (!profile) return facts;
  const unless = <Value>(forced: unknown, value: Value): Value | null =>
    forced === undefined ? value : null;
  return {
    cores: unless(profile.cores, facts.cores),
    memoryGb: unless(profile.memoryGb, facts.memoryGb),
    coarsePointer: unless(profile.pointer, facts.coarsePointer),
    reducedMotion: unless(profile.reducedMotion, facts.reducedMotion),
    reducedData: unless(profile.reducedData, facts.reducedData),
    saveData: unless(profile.reducedData, facts.saveData),
    webgl: unless(profile.webgl, facts.webgl) ?? 2,
    renderer: unless(profile.gpu, facts.renderer),
    maxTextureSize: unless(profile.limits?.MAX_TEXTURE_SIZE, facts.maxTextureSize),
    hasHighp: unless(profile.precision, facts.hasHighp),
  };
}
