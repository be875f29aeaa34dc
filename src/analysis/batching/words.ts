/** The batching analysis as every output words it. */
import type { Draw } from '../../capture/inspection.ts';
import type { Program } from '../../capture/model.ts';
import { engineBehind, isClosed } from '../engines.ts';
import { programName } from '../program-names.ts';
import { textureName } from '../textures/names.ts';
import { counted, formatCount } from '../wording.ts';
import type { Batching } from './batching.ts';
import { isInstanced } from './join-keys.ts';
import type { Opportunity } from './opportunities.ts';
import { BIT, REASONS, reasonsIn } from './reasons.ts';
import type { RedundantCalls } from './redundant-calls.ts';
import type { StaticLayer } from './static-layers.ts';
import type { TargetWork } from './targets.ts';
import { MIN_SAVED_DRAWS } from './thresholds.ts';
import type { VariantSwitch } from './variant-switches.ts';

const MAX_UNIFORMS_NAMED = 3;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function reasonLabels(bits: number): string {
  return reasonsIn(bits)
    .map((reason) => REASONS[reason].label.toLowerCase())
    .join(', ');
}

/** Draws are numbered from 1. */
export function drawName({ drawIndex }: Pick<Draw, 'drawIndex'>): string {
  return `draw ${formatCount(drawIndex + 1)}`;
}

function these(draws: readonly Draw[], program: Program | undefined): string {
  return `these ${counted(draws.length, 'draw')}${program ? ` of ${programName(program)}` : ''}`;
}

/** Buffers that were filled before the inspection can't be compared, so this is only a sign. */
function mayBeCopies({ differenceBits: bits, draws }: Opportunity): boolean {
  return (bits & BIT.buffers) !== 0 && draws.every(({ count }) => count === draws[0]!.count);
}

/** Whether to instance or to merge is not for the user of a closed engine to say. */
function isEnginesChoice({ program }: Draw): boolean {
  return program !== undefined && isClosed(engineBehind(program.context, program));
}

/** Such as "instance these 500 draws of crate". */
export function opportunityAction(opportunity: Opportunity): string {
  const { kind, draws, program, textures, differenceBits: bits } = opportunity;
  if (kind === 'atlas') return `put ${counted(textures.length, 'texture')} in an atlas`;
  if (kind === 'sort') return `sort ${these(draws, undefined)} by material`;
  if (isEnginesChoice(draws[0]!)) return `join ${these(draws, program)}`;
  if (kind === 'instance' && isInstanced(draws[0]!)) return `pool the instances of ${these(draws, program)}`;
  if (kind === 'multi-draw' && bits & BIT.buffers)
    return `${mayBeCopies(opportunity) ? 'instance or merge' : 'merge or multi-draw'} ${these(draws, program)}`;
  return `${kind} ${these(draws, program)}`;
}

/** Such as "503 draws could be 4: instance these 500 draws of crate". */
export function headline({ draws, achievable, opportunities, unsafeReorders }: Batching): string {
  const [best] = opportunities;
  const count = counted(draws.length, 'draw');
  const isLean = draws.length < MIN_SAVED_DRAWS && unsafeReorders.length === 0;
  if (!best) return isLean ? `${count}: nothing to batch` : `${count}, and none can safely be saved`;
  const rest =
    opportunities.length > 1 ? ` (and ${counted(opportunities.length - 1, 'other fix', 'other fixes')})` : '';
  return `${count} could be ${formatCount(achievable)}: ${opportunityAction(best)}${rest}`;
}

/** The names of the uniforms whose values differ between two draws of one program. */
export function changedUniforms(before: Draw | undefined, draw: Draw): string[] {
  if (!before || before.program !== draw.program) return [];
  return draw.uniformNames.filter((_, at) => draw.values[at] !== before.values[at]);
}

function valuesThatDiffer({ draws }: Opportunity): string {
  const names = new Set(
    [1, draws.length >> 1, draws.length - 1].flatMap((at) => changedUniforms(draws[0], draws[at]!)),
  );
  // One that was looked up before recording began has only a stand-in, such as "uniform 4".
  const listed = [...names].filter((name) => !name.includes(' ')).slice(0, MAX_UNIFORMS_NAMED);
  return listed.length === 0 ? 'their uniform values' : `uniform values such as \`${listed.join('`, `')}\``;
}

function whyTheyCanJoin(opportunity: Opportunity): string {
  const { kind, differenceBits: bits, draws } = opportunity;
  if (kind === 'atlas')
    return bits & (BIT.uniforms | BIT.block | BIT.buffers)
      ? 'Their textures keep these apart. With those on one sheet, they can be instanced or merged together.'
      : 'Only their textures keep these apart.';
  if (kind === 'sort')
    return 'In this frame they don’t overlap the draws that they would pass, so each material’s can be brought together and joined. That holds only while they stay apart.';
  if (kind === 'instance')
    return isInstanced(draws[0]!)
      ? 'They are instanced already, with the same mesh and material.'
      : `They draw the same mesh with the same material, and differ only in ${valuesThatDiffer(opportunity)}.`;
  if (bits & BIT.rewrite) return 'They share a material, but their buffer is filled anew between them.';
  if (!(bits & (BIT.buffers | BIT.range))) return 'Nothing differs: the same thing is drawn again.';
  return mayBeCopies(opportunity)
    ? `They share a material, and each has a mesh of its own with ${counted(draws[0]!.count, 'vertex', 'vertices')}. If those are copies of one mesh, instance it instead.`
    : 'They share a material, and draw different meshes or parts of one.';
}

export function opportunityDetail(opportunity: Opportunity): string {
  const isMovedByDepth = opportunity.needsReorder && opportunity.kind !== 'sort';
  const reorder =
    ' Other draws lie between them, but they are opaque and depth-tested, so their order is free.';
  const { batches, kind } = opportunity;
  const sets =
    batches > 1 && kind !== 'sort'
      ? `They fall into ${formatCount(batches)} sets, each of which can be one draw. `
      : '';
  const why = whyTheyCanJoin(opportunity);
  return sets + (sets ? why.replace(/^They /, 'Those of a set ') : why) + (isMovedByDepth ? reorder : '');
}

export const UNSAFE_DETAIL =
  'They are blended, stencilled or drawn without a depth test, and may overlap the draws that they would pass. Sort them only if a different stacking order is acceptable.';

export function variantSentence({ programs: [from, to], draws, difference }: VariantSwitch): string {
  const [was, is] = [programName(from), programName(to)];
  const pair = was === is ? `two variants of ${was}` : `${was} and ${is}`;
  return `The frame switches ${counted(draws.length, 'time')} between ${pair}, which differ only by ${difference}`;
}

export const OBSTACLE_WORDS: Record<NonNullable<StaticLayer['obstacle']>, string> = {
  depth:
    'They are depth-tested, so a cache would have to keep their depth too, and would last only while the camera rests.',
  stencil: 'They use the stencil buffer, which a texture would not keep.',
  blend: 'Their blending depends on what lies beneath, which a texture would not keep.',
};

export function layerSentence({ draws }: StaticLayer): string {
  return `${counted(draws.length, 'draw')} in a row, from ${drawName(draws[0]!)}, were the same in every inspected frame`;
}

export function targetSentence({ texture, draws }: TargetWork): string {
  const target = texture
    ? `${textureName(texture)} (${texture.width} × ${texture.height})`
    : 'A renderbuffer';
  return `${target} takes ${counted(draws.length, 'draw')} a frame, from ${drawName(draws[0]!)}`;
}

export function redundantSentence({ calls, byGroup: { bind, state, uniform } }: RedundantCalls): string {
  const groups = Object.entries({ bind, 'state change': state, 'uniform write': uniform });
  const parts = groups.flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  const share = parts.length > 0 ? formatCount(bind + state + uniform) : 'None';
  return `${share} of ${counted(calls, 'call')} set what was set already${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
}
