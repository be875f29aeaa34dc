/** Why an inspected frame has the draws that it has, and how few it could have. */
import type { Draw, Inspection } from '../../capture/inspection.ts';
import type { Context } from '../../capture/model.ts';
import { atlasPageOf } from '../atlas/pages.ts';
import { ENGINE_NAMES, engineOf, isClosed } from '../engines.ts';
import type { Basis } from '../hitch.ts';
import { counted } from '../wording.ts';
import { type Plan, planBatches } from './opportunities.ts';
import { type PassTime, passTimes } from './pass-times.ts';
import { type Pass, passesOf } from './passes.ts';
import { countReasons, findBreaks, type ReasonCount } from './reasons.ts';
import { type RedundantCalls, redundantCallsIn } from './redundant-calls.ts';
import { findRepeats, type Repeats } from './repeats.ts';
import { TextureSlots } from './texture-slots.ts';
import type { OtherFrame } from './unchanged.ts';
import { type ProgramSwitch, programSwitches } from './variant-switches.ts';

export interface Batching extends Plan {
  inspection: Inspection;
  draws: readonly Draw[];
  /** The draws that would give the same picture with every opportunity taken. */
  achievable: number;
  basis: Basis;
  /** What the reader should know before trusting the figures. */
  limits: string[];
  passes: Pass[];
  /** In the order of `passes`. */
  passTimes: PassTime[];
  /** By `drawIndex`: why it didn't join the draw before. `reasonsIn` reads them. */
  reasonBits: Int32Array;
  breakdown: ReasonCount[];
  programSwitches: ProgramSwitch[];
  repeats: Repeats;
  redundantCalls: RedundantCalls;
}

/** The nearest comes first. */
function otherFrames({ frames, frame }: Inspection): OtherFrame[] {
  const at = frames.indexOf(frame);
  return [...frames.slice(0, at).reverse(), ...frames.slice(at + 1)].map((other, order) => ({
    frame: other,
    passes: passesOf(other),
    isLenient: order > 0 && other === frames[0],
  }));
}

function limitsOf({ context, frames, frame }: Inspection, { opportunities }: Plan): string[] {
  const limits: string[] = [];
  if (context.isPreexisting)
    limits.push(
      'The page was running before recording began, so its render targets, texture settings and uniform names are not all known. Reload for exact results.',
    );
  const engine = engineOf(context);
  if (isClosed(engine) && opportunities.length > 0)
    limits.push(
      `${ENGINE_NAMES[engine]} decides how to draw, so only some of any saving is in the page’s hands.`,
    );
  if (frame === frames[0])
    limits.push(
      'Uniform values from before this frame are unknown, so a draw may be said to change one that it only set again.',
    );
  if (frame.omittedSteps > 0)
    limits.push(`The frame’s last ${counted(frame.omittedSteps, 'step')} did not fit in the inspection.`);
  return limits;
}

function analyse(inspection: Inspection): Batching {
  const { frame, context } = inspection;
  const slots = new TextureSlots(inspection);
  const breaks = findBreaks(frame, slots);
  const plan = planBatches(frame.draws, breaks, slots, atlasPageOf(inspection));
  const [passes, others] = [passesOf(frame), otherFrames(inspection)];
  return {
    ...plan,
    inspection,
    draws: frame.draws,
    achievable: plan.batches.length,
    basis: context.isPreexisting || frame.omittedSteps > 0 ? 'inferred' : 'measured',
    limits: limitsOf(inspection, plan),
    passes,
    passTimes: passTimes(inspection, passes, others[0]?.passes),
    reasonBits: breaks.bits,
    breakdown: countReasons(breaks.bits),
    programSwitches: programSwitches(frame.draws, breaks.bits),
    repeats: findRepeats(inspection, passes, others, breaks.bits),
    redundantCalls: redundantCallsIn(frame),
  };
}

const analyses = new WeakMap<Inspection, Batching>();

/** Each inspection is analysed once. */
export function batchingOf(inspection: Inspection): Batching {
  if (!analyses.has(inspection)) analyses.set(inspection, analyse(inspection));
  return analyses.get(inspection)!;
}

export function latestBatching({ inspections }: Context): Batching | undefined {
  const inspection = inspections.at(-1);
  return inspection && batchingOf(inspection);
}
