import { callSite } from '../analysis/call-site.ts';
import { describedContext, recordedFacts, toldRenderer } from '../analysis/device/facts.ts';
import { type Gap, profileGaps } from '../analysis/device/gaps.ts';
import { runningAdvice } from '../analysis/device/running.ts';
import { mainContext } from '../analysis/main-context.ts';
import { finish } from '../analysis/steps.ts';
import { API_NAMES } from '../analysis/wording.ts';
import type { Capture } from '../capture/capture.ts';
import type { Capabilities, DeviceSignals } from '../capture/device.ts';
import type { Context } from '../capture/model.ts';
import { TextureTarget } from '../capture/texture.ts';
import { programName } from '../analysis/program-names.ts';
import { textureName } from '../analysis/textures/names.ts';
import { type BackEnd, backEnd } from '../tiers/back-end.ts';
import type { Ruling } from '../tiers/device-facts.ts';
import { PROFILES } from '../tiers/profiles.ts';
import { startingTier } from '../tiers/starting-tier.ts';
import type { Tier } from '../tiers/tiers.ts';
import type { ReportedSite } from './report-types.ts';
import { reportSite } from './site.ts';

interface ReportedGap extends Omit<Gap, 'subjects'> {
  subjects: { name: string; amount: string; textureIndex?: number; programIndex?: number }[];
}

export interface ReportedDevice {
  documentIndex: number;
  signals: DeviceSignals;
  /** The signals that the page read, each with its first read. */
  reads: { signal: string; callSite: ReportedSite | null }[];
  /** Null where the page made no WebGL context. */
  gl: (Capabilities & { contextIndex: number; renderer: string | null; enabledExtensions: string[] }) | null;
  startingTier: Ruling<Tier>;
  backEnd: Ruling<BackEnd>;
  assumptions: string[];
  canvas2dAdvice: string[];
  /** By the name of each built-in profile that lacks something which the main context uses. */
  gaps: Record<string, ReportedGap[]>;
}

function reportGap({ subjects, ...gap }: Gap): ReportedGap {
  return {
    ...gap,
    subjects: subjects.map(({ amount, ...subject }) => {
      if ('program' in subject)
        return { name: programName(subject.program), amount, programIndex: subject.program.index };
      const { texture } = subject;
      // The report's textures have no renderbuffers among them.
      const textureIndex = texture.target === TextureTarget.renderbuffer ? undefined : texture.index;
      return { name: textureName(texture), amount, textureIndex };
    }),
  };
}

function reportGaps(context: Context): ReportedDevice['gaps'] {
  const entries = PROFILES.map(
    (profile) => [profile.name, finish(profileGaps(context, profile)).map(reportGap)] as const,
  );
  return Object.fromEntries(entries.filter(([, gaps]) => gaps.length > 0));
}

/** As the main context's document was told it. */
export function reportDevice(capture: Capture): ReportedDevice | null {
  const main = mainContext(capture);
  const document = main?.document ?? capture.documents.findLast(({ device }) => device.signals);
  const recorded = document && recordedFacts(document, main);
  if (!recorded) return null;
  const context = describedContext(document, main);
  return {
    documentIndex: document.index,
    signals: document.device.signals!,
    reads: [...document.device.reads].map(([signal, stack]) => ({
      signal,
      callSite: reportSite(callSite(stack)),
    })),
    gl: context
      ? {
          contextIndex: context.index,
          renderer: toldRenderer(context),
          ...context.capabilities!,
          enabledExtensions: context.extensions,
        }
      : null,
    startingTier: startingTier(recorded.facts),
    backEnd: backEnd(recorded.facts),
    assumptions: recorded.assumptions,
    canvas2dAdvice: main ? runningAdvice(main) : [],
    gaps: main ? reportGaps(main) : {},
  };
}

export function deviceFacts({ signals, gl }: ReportedDevice): string {
  const facts = [
    `${signals.cores ?? 'unknown'} cores`,
    signals.memoryGb === null ? 'unknown memory' : `${signals.memoryGb} GB`,
    `pixel ratio ${signals.pixelRatio ?? 'unknown'}`,
    signals.coarsePointer && 'coarse pointer',
    gl && `largest texture ${gl.limits.MAX_TEXTURE_SIZE ?? 'unknown'}`,
    gl?.renderer,
  ];
  return facts.filter(Boolean).join(', ');
}

export function deviceSection(device: ReportedDevice | null): string[] {
  if (!device) return [];
  // That WebGL needs WebGL is no news.
  const gaps = Object.entries(device.gaps).flatMap(([profile, all]) => {
    const titles = all
      .filter(({ isBreaking }) => isBreaking && profile !== 'no-webgl')
      .map(
        ({ title, wasChecked }) =>
          `${title}${wasChecked ? ' (the page reads this limit, and may adapt)' : ''}`,
      );
    return titles.length > 0 ? [`Against the profile ${profile}: ${titles.join('; ')}`] : [];
  });
  const lines = [
    `Starting tier: ${device.startingTier.choice}. ${device.startingTier.reason}`,
    `Back end: ${API_NAMES[device.backEnd.choice]}. ${device.backEnd.reason}`,
    ...device.assumptions.map((text) => `Note: ${text}`),
    ...device.canvas2dAdvice.map((text) => `Consider Canvas 2D (inferred). ${text}`),
    `The page read: ${device.reads.map(({ signal }) => signal).join(', ') || 'no signal that was recorded'}`,
    ...gaps,
  ];
  return [`Device: ${deviceFacts(device)}`, ...lines.map((line) => `  ${line}`), ''];
}
