/** The JSON report. Users' scripts rely on its names: add fields freely, and rename none. */
import { callSite } from '../analysis/call-site.ts';
import { ENGINE_NAMES, engineOf } from '../analysis/engines.ts';
import { explainHitch, explainShare, hitchSentence } from '../analysis/explain.ts';
import { hitchContext } from '../analysis/hitch-context.ts';
import { HitchFinder, mergeHitches } from '../analysis/hitch-finder.ts';
import type { Hitch } from '../analysis/hitch.ts';
import { limitsOf, pageLimits } from '../analysis/limits.ts';
import { isAfterLoading, isLate, loadingEndsAtMs } from '../analysis/loading.ts';
import { isScratch, mainContext } from '../analysis/main-context.ts';
import { PacingMeter } from '../analysis/pacing.ts';
import { programName } from '../analysis/program-names.ts';
import { isSoftwareRendered } from '../analysis/renderer.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import { differsBy } from '../analysis/variants.ts';
import { contextLabel } from '../analysis/wording.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context, Program } from '../capture/model.ts';
import { findingsFor } from '../findings/findings.ts';
import { hasWarmup, proveWarmup } from '../warmup/proof.ts';
import { reportBatching } from './batching.ts';
import { releaseChecklist } from './checklist.ts';
import { reportDevice } from './device.ts';
import { reportOverride } from './override.ts';
import type { Report, ReportedContext, ReportedHitch, ReportedProgram } from './report-types.ts';
import { reportBuilds, reportFamilies } from './shaders.ts';
import { reportSite } from './site.ts';
import { reportSummary, reportTitle } from './summary.ts';
import { reportTextures } from './textures.ts';

function reportContext(context: Context, thresholds: Thresholds): ReportedContext {
  const engine = engineOf(context);
  return {
    api: context.api,
    realm: context.document.realm,
    label: contextLabel(context),
    documentIndex: context.document.index,
    engine: engine === 'raw' ? null : ENGINE_NAMES[engine],
    renderer: context.renderer,
    isSoftwareRendered: isSoftwareRendered(context),
    isLost: context.isLost,
    isOutsideDocument: isScratch(context),
    framesDrawn: context.framesDrawn,
    loadingEndsAtMs: loadingEndsAtMs(context, thresholds),
    ...context.totals,
    limits: limitsOf(context),
  };
}

function reportHitch(capture: Capture, hitch: Hitch, thresholds: Thresholds): ReportedHitch {
  const {
    frameNumber,
    contextIndex,
    startMs,
    durationMs,
    usualMs,
    cause,
    basis,
    programIndexes,
    isRepeated,
  } = hitch;
  const { newPrograms, newPipelines, mark, ...counts } = hitchContext(capture, hitch);
  return {
    startMs,
    durationMs,
    cause,
    basis,
    programs: programIndexes.map((index) => programName(capture.programs[index]!)),
    programIndexes,
    sentence: hitchSentence(capture, hitch),
    callSite: reportSite(explainHitch(capture, hitch).site),
    frameNumber,
    contextIndex,
    usualMs,
    isRepeated,
    isDuringLoading: !isAfterLoading(capture.contexts[contextIndex]!, startMs, thresholds),
    shares: hitch.shares.map((share) => {
      const { text, site } = explainShare(capture, hitch, share);
      return { cause: share.cause, basis: share.basis, ms: share.ms, text, callSite: reportSite(site) };
    }),
    context: {
      newPrograms: newPrograms.map(programName),
      newPipelines: newPipelines.length,
      ...counts,
      mark: mark?.name ?? null,
    },
  };
}

function reportProgram(program: Program, thresholds: Thresholds): ReportedProgram {
  const [link, pipeline] = program.isPreexisting ? [] : [program.links[0], program.pipelines[0]];
  return {
    name: programName(program),
    late: isLate(program, thresholds),
    differsBy: differsBy(program),
    ...reportBuilds(program),
    contextIndex: program.context.index,
    linkedAtMs: link?.atMs ?? null,
    firstDrawnAtMs: pipeline?.atMs ?? null,
    pipelines: program.pipelines.length,
    callSite: reportSite(callSite(link?.stack)),
  };
}

/** `before` is the same route without a warm-up, for the proof. */
export function buildReport(capture: Capture, thresholds: Thresholds, before?: Capture): Report {
  const hitches = mergeHitches([], new HitchFinder(capture, thresholds).update());
  const findings = findingsFor(capture, capture.contexts, hitches, thresholds);
  return {
    title: reportTitle(capture),
    summary: reportSummary(capture, hitches, findings, thresholds),
    thresholds,
    documents: capture.documents.map((document) => ({
      url: document.url,
      realm: document.realm,
      userAgent: document.userAgent,
      override: reportOverride(document),
      frames: document.frames.length,
      limits: document.realm === 'page' ? pageLimits(capture, document) : [],
      pacing: new PacingMeter(document).read(
        hitches.filter(({ documentIndex }) => documentIndex === document.index).length,
      ),
    })),
    contexts: capture.contexts.map((context) => reportContext(context, thresholds)),
    mainContextIndex: mainContext(capture)?.index ?? null,
    device: reportDevice(capture),
    hitches: hitches.map((hitch) => reportHitch(capture, hitch, thresholds)),
    programs: capture.programs.map((program) => reportProgram(program, thresholds)),
    families: capture.contexts.flatMap(reportFamilies),
    batching: reportBatching(capture),
    warmup: hasWarmup(capture) ? proveWarmup(before, capture, thresholds) : null,
    textures: reportTextures(capture),
    findings: findings.map((finding) => ({
      ...finding,
      evidence: finding.evidence.map(({ stackIndex, ...line }) => ({
        ...line,
        callSite: reportSite(callSite(capture.stacks[stackIndex ?? -1])),
      })),
    })),
    checklist: releaseChecklist(capture, findings, thresholds),
  };
}
