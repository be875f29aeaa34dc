import { batchingOf } from '../analysis/batching/batching.ts';
import type { FixKind, Opportunity } from '../analysis/batching/opportunities.ts';
import { runsOf } from '../analysis/batching/passes.ts';
import { type Reason, REASONS } from '../analysis/batching/reasons.ts';
import type { RedundantCalls } from '../analysis/batching/redundant-calls.ts';
import { targetName } from '../analysis/batching/state-words.ts';
import type { StaticLayer } from '../analysis/batching/static-layers.ts';
import { type TargetWork, textureOf } from '../analysis/batching/targets.ts';
import { variantSwitches } from '../analysis/batching/variant-switches.ts';
import {
  capitalised,
  headline,
  opportunityAction,
  opportunityDetail,
  targetSentence,
  UNSAFE_DETAIL,
  variantSentence,
} from '../analysis/batching/words.ts';
import { callSite } from '../analysis/call-site.ts';
import type { Basis } from '../analysis/hitch.ts';
import { programName } from '../analysis/program-names.ts';
import { largest } from '../analysis/statistics.ts';
import type { Capture } from '../capture/capture.ts';
import type { Draw } from '../capture/inspection.ts';
import { batchingFix } from '../findings/engine-fixes.ts';
import type { ReportedSite } from './report-types.ts';
import { reportSite } from './site.ts';

interface ReportedDraws {
  draws: number;
  /** The first and last index of each unbroken stretch, counting the frame's draws from 0. */
  drawRanges: [first: number, last: number][];
  callSite: ReportedSite | null;
}

export interface ReportedOpportunity extends ReportedDraws {
  kind: FixKind;
  saved: number;
  title: string;
  detail: string;
  fix: string;
  program: string | null;
  needsReorder: boolean;
  textureIndexes: number[];
}

interface ReportedTarget extends ReportedDraws {
  text: string;
  textureIndex: number | null;
}

/** docs/draws.md says what each field holds. */
export interface ReportedBatching {
  contextIndex: number;
  frameNumber: number;
  draws: number;
  achievable: number;
  afterJoining: number;
  afterAtlas: number;
  afterCaching: number | null;
  headline: string;
  basis: Basis;
  limits: string[];
  passes: {
    target: string;
    isCanvas: boolean;
    textureIndex: number | null;
    draws: number;
    runs: number;
    gpuMs: number | null;
    whyNoGpuMs: string | null;
  }[];
  reasons: { reason: Reason; label: string; advice: string; draws: number; alone: number }[];
  opportunities: ReportedOpportunity[];
  unsafeReorders: ReportedOpportunity[];
  variants: { text: string; programIndexes: number[]; switches: number }[];
  whyNoComparison: string | null;
  isStill: boolean;
  staticLayers: (ReportedDraws & Pick<StaticLayer, 'saved' | 'obstacle'>)[];
  unchangedTargets: ReportedTarget[];
  unreadTargets: ReportedTarget[];
  redundantCalls: RedundantCalls;
}

function reportDraws(draws: readonly Draw[]): ReportedDraws {
  const drawRanges: ReportedDraws['drawRanges'] = [];
  for (const { drawIndex } of draws) {
    const last = drawRanges.at(-1);
    if (last?.[1] === drawIndex - 1) last[1] = drawIndex;
    else drawRanges.push([drawIndex, drawIndex]);
  }
  return { draws: draws.length, drawRanges, callSite: reportSite(callSite(draws[0]?.stack)) };
}

function reportTarget(work: TargetWork): ReportedTarget {
  return {
    text: targetSentence(work),
    textureIndex: work.texture?.index ?? null,
    ...reportDraws(work.draws),
  };
}

/** Of the context whose latest inspection has the most draws. */
export function reportBatching({ contexts }: Capture): ReportedBatching | null {
  const latest = contexts.flatMap(({ inspections }) => inspections.slice(-1));
  const inspection = largest(latest, ({ frame }) => frame.draws.length);
  if (!inspection) return null;
  const { context, frame } = inspection;
  const batching = batchingOf(inspection);
  const { achievable, afterJoining, afterAtlas, basis, limits, repeats, redundantCalls } = batching;
  const reportOpportunity = (each: Opportunity): ReportedOpportunity => ({
    kind: each.kind,
    saved: each.saved,
    title: capitalised(opportunityAction(each)),
    detail: opportunityDetail(each),
    fix: batchingFix(each, context),
    program: each.program ? programName(each.program) : null,
    needsReorder: each.needsReorder,
    textureIndexes: each.textures.map(({ index }) => index),
    ...reportDraws(each.draws),
  });
  return {
    contextIndex: context.index,
    frameNumber: frame.number,
    draws: frame.draws.length,
    achievable,
    afterJoining,
    afterAtlas,
    afterCaching: repeats.unavailable ? null : repeats.afterCaching,
    headline: headline(batching),
    basis,
    limits,
    passes: batching.passes.map((pass) => {
      const time = batching.passTimes[pass.index]!;
      return {
        target: targetName(pass.target),
        isCanvas: pass.target.isCanvas,
        textureIndex: textureOf(pass.target)?.index ?? null,
        draws: pass.draws.length,
        runs: runsOf(pass, batching.reasonBits).filter(({ kind }) => kind === 'run').length,
        gpuMs: time.gpuMs,
        whyNoGpuMs: time.gpuMs === null ? time.reason : null,
      };
    }),
    reasons: batching.breakdown.map(({ reason, draws, alone }) => ({
      reason,
      ...REASONS[reason],
      draws,
      alone,
    })),
    opportunities: batching.opportunities.map(reportOpportunity),
    unsafeReorders: batching.unsafeReorders.map((each) => ({
      ...reportOpportunity(each),
      detail: UNSAFE_DETAIL,
    })),
    variants: variantSwitches(batching.programSwitches).map((each) => ({
      text: variantSentence(each),
      programIndexes: each.programs.map(({ index }) => index),
      switches: each.draws.length,
    })),
    whyNoComparison: repeats.unavailable,
    isStill: repeats.isStill,
    staticLayers: repeats.staticLayers.map(({ draws, saved, obstacle }) => ({
      saved,
      obstacle,
      ...reportDraws(draws),
    })),
    unchangedTargets: repeats.unchangedTargets.map(reportTarget),
    unreadTargets: repeats.unreadTargets.map(reportTarget),
    redundantCalls,
  };
}
