/** What to say of a run: faults of the policy, and what its figures rest on. */
import { counted, formatMs } from '../analysis/wording.ts';
import { POLICIES } from './catalogue.ts';
import { recompileMsOf } from './cost-model.ts';
import { Simulation } from './simulation.ts';
import { SETTINGS } from './tiers.ts';

export interface Warning {
  id: 'never-steps-up' | 'hunts' | 'on-demand' | 'blind-to-gpu';
  text: string;
}

const withoutPauses = new WeakMap<Simulation, Simulation>();

/** Told by running the same policy without the pauses. */
function stepsDownForPauses(run: Simulation): number {
  if (run.setup.skipsPauses || run.trace.counts.pause === 0 || run.stepsDown === 0) return 0;
  if (!withoutPauses.has(run))
    withoutPauses.set(run, new Simulation(run.trace, { ...run.setup, skipsPauses: true }));
  return run.stepsDown - withoutPauses.get(run)!.advance(run.framesRead).stepsDown;
}

export function warningsOf(run: Simulation): Warning[] {
  const { setup, trace, refreshHz, reversals } = run;
  const { upMs, floorMs } = POLICIES[setup.policy].gauge(setup.parameters, refreshHz);
  const warnings: Warning[] = [];
  if (upMs !== null && upMs < floorMs && run.stepsDown === run.changes.length) {
    const remedy =
      'input' in setup.parameters
        ? 'Have it decide by busy time instead.'
        : 'Lower the rate that it steps up from.';
    warnings.push({
      id: 'never-steps-up',
      text: `It can never step up on a ${refreshHz} Hz display: it waits for frames under ${formatMs(upMs)}, and vsync keeps them ${formatMs(1000 / refreshHz)} apart. ${remedy}`,
    });
  }
  if (reversals.isHunting) {
    warnings.push({
      id: 'hunts',
      text: `It hunts: ${counted(reversals.timesMs.length, 'reversal')}. It keeps going back to a tier that was too slow. Widen its dead band, or keep it from stepping up after a step down.`,
    });
  }
  const falseSteps = stepsDownForPauses(run);
  if (falseSteps > 0) {
    warnings.push({
      id: 'on-demand',
      text: `It takes on-demand frames for overload: ${counted(falseSteps, 'step')} down came from pauses in which the page asked for no frame. Give it only frames that follow one another.`,
    });
  }
  if (setup.parameters.input === 'busy' && trace.source === 'capture' && !trace.hasGpuTime) {
    warnings.push({
      id: 'blind-to-gpu',
      text: 'This capture has no GPU time, so busy time is script time alone and misses a page that waits for the GPU.',
    });
  }
  return warnings;
}

function modelNote({ trace, setup: { model, recordedAt, start } }: Simulation): string {
  const { fit, pixelShare, devicePixelRatio } = model;
  const rule = fit
    ? `${fit.basis === 'bound' ? 'a guess, as too few calibrated sizes were slow' : 'calibrated'}: ${formatMs(fit.fixedMs)} and ${formatMs(fit.msPerMegapixel)} a megapixel`
    : `not calibrated: it assumes that ${Math.round(pixelShare * 100)}% of the time beyond script grows with the pixel count`;
  return `Frame times at another resolution come from a cost model (${rule}). The frames are taken to be from the ${trace.tier ?? recordedAt ?? start} tier, at a device pixel ratio of ${devicePixelRatio}.`;
}

export function notesOf(run: Simulation): string[] {
  const { trace, setup } = run;
  if (trace.source === 'list') return ['The frame times are replayed as they are, whatever the tier.'];
  const { model } = setup;
  const { pause, suspended } = trace.counts;
  const basis =
    model.recompileMs !== null
      ? 'as set'
      : trace.compileMs === null
        ? 'assumed, as no compile was timed'
        : 'what all the page’s programs took in this capture';
  const recompiles = model.adjusted.some((name) => SETTINGS[name].toChange === 'recompiles');
  return [
    modelNote(run),
    recompiles && `A recompile costs ${formatMs(recompileMsOf(model, trace))}: ${basis}.`,
    suspended > 0 &&
      `Left out: ${counted(suspended, 'frame')} in a hidden tab, the debugger or an inspection.`,
    pause > 0 &&
      `${counted(pause, 'pause')} in drawing: ${setup.skipsPauses ? 'kept from the policy' : 'the policy sees each as one long frame, as it would in the app'}.`,
  ].filter((note) => note !== false);
}
