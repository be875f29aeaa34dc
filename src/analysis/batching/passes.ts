import type { Draw, InspectedFrame, Step, Target } from '../../capture/inspection.ts';
import { WITHIN_RUN_BITS } from './reasons.ts';

/** Steps in a row that draw into one target, with the reads and uploads among and after them. */
export interface Pass {
  /** Among its frame's. */
  index: number;
  target: Target;
  steps: Step[];
  draws: Draw[];
}

/** Draws in a row with the same program, textures, state and vertex format. */
export interface Run {
  kind: 'run';
  draws: Draw[];
}

export function passesOf({ steps }: InspectedFrame): Pass[] {
  const passes: Pass[] = [];
  let leading: Step[] = [];
  for (const step of steps) {
    if ((step.kind === 'draw' || step.kind === 'clear') && step.target !== passes.at(-1)?.target) {
      passes.push({ index: passes.length, target: step.target, steps: leading, draws: [] });
      leading = [];
    }
    const pass = passes.at(-1);
    (pass?.steps ?? leading).push(step);
    if (step.kind === 'draw') pass!.draws.push(step);
  }
  return passes;
}

/** The pass's steps, with its draws gathered into runs. */
export function runsOf({ steps }: Pass, bitsByDraw: Int32Array): (Run | Exclude<Step, Draw>)[] {
  const items: (Run | Exclude<Step, Draw>)[] = [];
  for (const step of steps) {
    const last = items.at(-1);
    if (step.kind !== 'draw') items.push(step);
    else if (last?.kind === 'run' && !(bitsByDraw[step.drawIndex]! & ~WITHIN_RUN_BITS)) last.draws.push(step);
    else items.push({ kind: 'run', draws: [step] });
  }
  return items;
}
