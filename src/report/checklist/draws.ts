/** The items that need an inspection. */
import { type Batching, latestBatching } from '../../analysis/batching/batching.ts';
import { liveTextures } from '../../analysis/textures/memory.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { isWorthSaving } from '../../findings/draw-saving.ts';
import {
  type Check,
  type ChecklistFacts,
  fail,
  failedBy,
  findingsNamed,
  notApplicable,
  type Outcome,
  pass,
} from './check.ts';

function fromInspection({ main }: ChecklistFacts, judge: (batching: Batching) => Outcome): Outcome {
  if (main.api === '2d')
    return notApplicable('The page draws with Canvas 2D, whose draws can’t be inspected.');
  const batching = latestBatching(main);
  if (!batching) return notApplicable('No frame was inspected. Inspect one, or record with --inspect.');
  const outcome = judge(batching);
  return outcome.status === 'pass' && batching.inspection.frame.omittedSteps > 0
    ? notApplicable('The inspected frame was too long to record in full.')
    : outcome;
}

export const drawsBatched: Check = {
  id: 'draws-batched',
  title: 'Draws are batched',
  judge: (facts) =>
    failedBy(facts, 'unbatched-draws') ??
    fromInspection(facts, ({ draws, achievable }) => {
      const saved = draws.length - achievable;
      const saving =
        saved > 0
          ? `Batching would save ${formatCount(saved)}, too few to be worth the change.`
          : 'None can safely be saved.';
      return pass(`The inspected frame has ${counted(draws.length, 'draw')}. ${saving}`);
    }),
};

export const texturesAtlased: Check = {
  id: 'textures-atlased',
  title: 'Small textures are atlased',
  judge: (facts) =>
    fromInspection(facts, (batching) => {
      const { draws, afterJoining, afterAtlas } = batching;
      const saved = afterJoining - afterAtlas;
      const saving = `An atlas would save ${saved > 0 ? formatCount(saved) : 'none'} of the inspected frame’s ${counted(draws.length, 'draw')}`;
      if (isWorthSaving(saved, batching)) return fail(`${saving}.`, findingsNamed(facts, 'unbatched-draws'));
      if (liveTextures(facts.main).every(({ isRenderTarget }) => isRenderTarget))
        return notApplicable('No texture was recorded that could go in an atlas.');
      if (facts.main.isPreexisting)
        return notApplicable('The sizes of textures from before the recording are unknown. Reload the page.');
      return pass(saved > 0 ? `${saving}, too few to be worth the change.` : `${saving}.`);
    }),
};

export const layersCached: Check = {
  id: 'layers-cached',
  title: 'Static layers are cached',
  judge: (facts) =>
    failedBy(facts, 'static-layers', 'unchanged-targets') ??
    fromInspection(facts, ({ draws, repeats }) => {
      if (repeats.unavailable) return notApplicable(`Frames can’t be compared: ${repeats.unavailable}.`);
      if (repeats.isStill)
        return notApplicable(
          'Nothing moved in the inspected frames, so what is static can’t be told from what is resting. Inspect while something moves.',
        );
      const saved = draws.length - repeats.afterCaching;
      return pass(
        saved > 0
          ? `Caching would save ${formatCount(saved)} of ${counted(draws.length, 'draw')}, in no layer large enough to be worth a texture.`
          : `Caching a layer would save none of the inspected frame’s ${counted(draws.length, 'draw')}.`,
      );
    }),
};
