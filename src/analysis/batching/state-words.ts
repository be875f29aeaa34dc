/** A draw and its state in a few words. */
import type { Clear, Draw, Target } from '../../capture/inspection.ts';
import { pipelineWords } from '../shaders/pipeline-words.ts';
import { textureName } from '../textures/names.ts';
import { counted } from '../wording.ts';
import { textureOf } from './targets.ts';

const CLEARED_BUFFERS = { colour: 0x4000, depth: 0x100, stencil: 0x400 };

export function targetName(target: Target): string {
  const texture = textureOf(target);
  return target.isCanvas ? 'the canvas' : texture ? textureName(texture) : 'a render target';
}

function boxWords([x, y, width, height]: readonly number[]): string {
  return `${width} × ${height}${x || y ? ` at ${x}, ${y}` : ''}`;
}

export function stateWords({ mode, state, geometry, target, viewport, isFeedback }: Draw): string {
  const pipeline = {
    mode,
    blend: [...state.blend],
    depth: [...state.depth],
    stencil: [...state.stencil],
    cull: [...state.cull],
    colorMask: [...state.colorMask],
    layout: geometry.layout.map((attribute) => [...attribute]),
    target: [],
  };
  return [
    pipelineWords(pipeline).replace('the canvas', () => targetName(target)),
    `viewport ${boxWords(viewport)}`,
    ...(state.scissor.length > 0 ? [`scissor ${boxWords(state.scissor)}`] : []),
    ...(isFeedback ? ['transform feedback'] : []),
  ].join(', ');
}

export function sizeWords({ count, instances, subDraws }: Draw): string {
  return (
    counted(count, 'vertex', 'vertices') +
    (instances === 1 ? '' : ` × ${counted(instances, 'instance')}`) +
    (subDraws === 1 ? '' : ` in ${counted(subDraws, 'range')}`)
  );
}

export function clearWords({ buffers, isScissored }: Clear): string {
  const names = Object.entries(CLEARED_BUFFERS).flatMap(([name, bit]) => (buffers & bit ? [name] : []));
  return `Clear ${names.join(', ') || 'nothing'}${isScissored ? ', within the scissor' : ''}`;
}
