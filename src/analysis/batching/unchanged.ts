/**
 * Finds the draws and passes whose inputs were the same in every inspected frame. A texture counts as changed
 * if it was uploaded to, or is a target that some pass changes or has yet to draw into in this frame.
 */
import type { Attachment, Clear, Draw, InspectedFrame, Step, Target } from '../../capture/inspection.ts';
import type { Pass } from './passes.ts';

const COLOR_BUFFER_BIT = 0x4000;

export interface Unchanged {
  /** The page sent the same draws in every frame, uploaded nothing that they sample, and runs no simulation. */
  isStill: boolean;
  /** By `drawIndex`. */
  isDrawUnchanged: boolean[];
  /** Those whose every attachment ends the frame as it did the last. */
  passes: Pass[];
}

export interface OtherFrame {
  frame: InspectedFrame;
  passes: Pass[];
  /** Uniforms that this frame had yet to write are taken to match. Another frame is compared in full. */
  isLenient: boolean;
}

/** The same for a texture whether it is attached or sampled. */
export function imageOf({ texture, imageId }: Attachment): unknown {
  return texture ?? imageId;
}

function isSameDraw(a: Draw, b: Draw | undefined, isLenient: boolean): boolean {
  if (!b || a.program !== b.program || a.geometry !== b.geometry || a.textures !== b.textures) return false;
  if (a.target !== b.target || a.viewport !== b.viewport || a.state !== b.state || a.blocks !== b.blocks)
    return false;
  if (a.first !== b.first || a.count !== b.count || a.instances !== b.instances || a.mode !== b.mode)
    return false;
  if (a.values === b.values) return true;
  for (let at = 0; at < Math.max(a.values.length, b.values.length); at++)
    if (a.values[at] !== b.values[at] && !(isLenient && !b.values[at])) return false;
  return true;
}

/** Draws may come and go before it or after it, so it is looked for from both ends of the frame. */
function recursIn({ frame, isLenient }: OtherFrame, draw: Draw, drawCount: number): boolean {
  const shift = frame.draws.length - drawCount;
  return (
    isSameDraw(draw, frame.draws[draw.drawIndex], isLenient) ||
    (shift !== 0 && isSameDraw(draw, frame.draws[draw.drawIndex + shift], isLenient))
  );
}

function isSameStep(a: Step, b: Step | undefined): boolean {
  if (a.kind !== b?.kind) return false;
  return a.kind !== 'clear' || (a.settings === (b as Clear).settings && a.buffers === (b as Clear).buffers);
}

/** Blending onto what the last frame left gives a new picture each time, as in a trail. */
function buildsOnLastFrame({ steps, draws }: Pass): boolean {
  const blended = draws.find(({ state }) => state.blend.length > 0 || state.stencil.length > 0);
  return (
    blended !== undefined &&
    !steps.some(
      (step) => step.kind === 'clear' && step.index < blended.index && step.buffers & COLOR_BUFFER_BIT,
    )
  );
}

/** A simulation sends the same draws in every frame, and moves on by reading what the last frame left. */
function feedsOnLastFrame(passes: readonly Pass[], lastWriters: ReadonlyMap<unknown, number>): boolean {
  const written = new Set<unknown>();
  return passes.some(({ target, draws, index }) => {
    const isLeftOver = (image: unknown): boolean =>
      !written.has(image) && (lastWriters.get(image) ?? -1) > index;
    // A sprite batcher's array of slots keeps stale textures.
    const readsLeftOver = draws.some(({ textures }) =>
      textures.some(({ name, texture }) => !name.endsWith(']') && isLeftOver(texture)),
    );
    for (const each of target.attachments) written.add(imageOf(each));
    return readsLeftOver && !target.isCanvas;
  });
}

export function findUnchanged(
  frame: InspectedFrame,
  passes: readonly Pass[],
  others: readonly OtherFrame[],
): Unchanged {
  const [changed, uploaded] = [new Set<unknown>(), new Set<unknown>()];
  const markChanged = ({ attachments }: Target): void =>
    attachments.forEach((each) => changed.add(imageOf(each)));
  const lastWriters = new Map<unknown, number>();
  for (const { target, index } of passes)
    for (const each of target.attachments) lastWriters.set(imageOf(each), index);
  for (const { steps } of [frame, ...others.map((other) => other.frame)]) {
    for (const step of steps) {
      if (
        step.kind === 'textureWrite' &&
        !(step.method === 'generateMipmap' && lastWriters.has(step.texture))
      )
        uploaded.add(step.texture);
      if (step.kind === 'read' && step.target) markChanged(step.target);
    }
  }
  // A video's next upload may fall outside these few frames.
  for (const bindings of new Set(frame.draws.map(({ textures }) => textures)))
    for (const { texture } of bindings) if (texture?.source === 'video') uploaded.add(texture);
  for (const other of others)
    for (const { target, index } of other.passes) if (passes[index]?.target !== target) markChanged(target);
  for (const texture of uploaded) changed.add(texture);

  const isSentAgain = frame.draws.map(
    (draw) =>
      !draw.isFeedback &&
      others.every((other) => recursIn(other, draw, frame.draws.length)) &&
      !draw.textures.some(({ texture }) => uploaded.has(texture)),
  );
  const isDrawUnchanged: boolean[] = [];
  for (const pass of passes) {
    const isSteady = (image: unknown): boolean =>
      !changed.has(image) && (lastWriters.get(image) ?? -1) < pass.index;
    for (const { drawIndex, textures } of pass.draws)
      isDrawUnchanged.push(isSentAgain[drawIndex]! && textures.every(({ texture }) => isSteady(texture)));
    const isRepeated = others.every((other) => {
      const twin = other.passes[pass.index];
      return (
        twin?.target === pass.target &&
        twin.draws.length === pass.draws.length &&
        pass.steps.every((step, at) => isSameStep(step, twin.steps[at]))
      );
    });
    const isUnchanged =
      isRepeated &&
      !buildsOnLastFrame(pass) &&
      pass.draws.every(({ drawIndex }) => isDrawUnchanged[drawIndex]) &&
      !pass.target.attachments.some((each) => changed.has(imageOf(each)));
    if (!isUnchanged) markChanged(pass.target);
  }
  return {
    isStill:
      isSentAgain.every(Boolean) &&
      !feedsOnLastFrame(passes, lastWriters) &&
      others.every((other) => other.frame.draws.length === frame.draws.length),
    isDrawUnchanged,
    passes: passes.filter(
      ({ target: { attachments } }) =>
        attachments.length > 0 && !attachments.some((each) => changed.has(imageOf(each))),
    ),
  };
}
