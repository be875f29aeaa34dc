/** Render targets whose draws may be wasted. */
import type { Draw, InspectedFrame, Target } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/model.ts';
import { rankGroups } from '../statistics.ts';
import type { Pass } from './passes.ts';
import { imageOf } from './unchanged.ts';

const COLOR_ATTACHMENT0 = 0x8ce0;

export interface TargetWork {
  target: Target;
  /** Undefined where it has only renderbuffers. */
  texture: Texture | undefined;
  draws: Draw[];
}

/** Its first colour texture, or else its depth texture. */
export function textureOf({ attachments }: Target): Texture | undefined {
  const textures = attachments.filter(({ texture }) => texture);
  return (textures.find(({ point }) => point === COLOR_ATTACHMENT0) ?? textures[0])?.texture;
}

/** Most draws first. The faces and layers of one texture count together. */
export function workByTarget(passes: readonly Pass[]): TargetWork[] {
  return rankGroups(
    passes.filter(({ draws }) => draws.length > 0),
    ({ target }) => textureOf(target) ?? target,
    ({ draws }) => draws.length,
  ).map(({ items }) => {
    const { target } = items[0]!;
    return { target, texture: textureOf(target), draws: items.flatMap(({ draws }) => draws) };
  });
}

/** Sampled, copied or read back in any frame; or attached beside such an image, as a depth buffer is. */
function usedImages(frames: readonly InspectedFrame[]): Set<unknown> {
  const used = new Set<unknown>();
  const [bindingLists, targets] = [new Set<Draw['textures']>(), new Set<Target>()];
  for (const { steps } of frames) {
    for (const step of steps) {
      if (step.kind === 'read') for (const each of step.source.attachments) used.add(imageOf(each));
      if (step.kind !== 'draw') continue;
      bindingLists.add(step.textures);
      targets.add(step.target);
    }
  }
  for (const bindings of bindingLists) for (const { texture } of bindings) used.add(texture);
  const besides = [...targets].filter(({ attachments }) =>
    attachments.some((each) => used.has(imageOf(each))),
  );
  for (const { attachments } of besides) for (const each of attachments) used.add(imageOf(each));
  return used;
}

/** Drawn into in every frame and read in none. One that is drawn into once is being kept for later. */
export function unreadTargets(frames: readonly InspectedFrame[], passes: readonly Pass[]): TargetWork[] {
  // An occlusion query reads the result of a draw without reading its target.
  if (frames.some(({ calls }) => calls.some(({ method }) => method === 'beginQuery'))) return [];
  if (passes.every(({ target }) => target.isCanvas)) return [];
  const used = usedImages(frames);
  const drawnByFrame = frames.map(({ draws }) => new Set(draws.map(({ target }) => target)));
  return workByTarget(
    passes.filter(
      ({ target, draws }) =>
        target.attachments.length > 0 &&
        !target.attachments.some((each) => used.has(imageOf(each))) &&
        !draws.some(({ isFeedback }) => isFeedback) &&
        drawnByFrame.every((drawn) => drawn.has(target)),
    ),
  );
}
