import type { Draw } from '../../capture/inspection.ts';
import { stir } from './list-table.ts';
import { numberOf } from './settings.ts';

/** The arguments of any kind of draw. A multi-draw has the sum of its ranges' counts, and the most of their instances. */
export type DrawCall = Pick<Draw, 'mode' | 'indexType' | 'first' | 'count' | 'instances' | 'subDraws'>;

/** Positions among the arguments. In a multi-draw each list is followed by an offset into it. */
interface Signature {
  first: number;
  count: number;
  indexType?: number;
  instances?: number;
  subDraws?: number;
}

const SIGNATURES: Record<string, Signature> = {
  drawArrays: { first: 1, count: 2 },
  drawArraysInstanced: { first: 1, count: 2, instances: 3 },
  drawArraysInstancedBaseInstance: { first: 1, count: 2, instances: 3 },
  drawElements: { count: 1, indexType: 2, first: 3 },
  drawElementsInstanced: { count: 1, indexType: 2, first: 3, instances: 4 },
  drawElementsInstancedBaseVertexBaseInstance: { count: 1, indexType: 2, first: 3, instances: 4 },
  drawRangeElements: { count: 3, indexType: 4, first: 5 },
  multiDrawArrays: { first: 1, count: 3, subDraws: 5 },
  multiDrawArraysInstanced: { first: 1, count: 3, instances: 5, subDraws: 7 },
  multiDrawArraysInstancedBaseInstance: { first: 1, count: 3, instances: 5, subDraws: 9 },
  multiDrawElements: { count: 1, indexType: 3, first: 4, subDraws: 6 },
  multiDrawElementsInstanced: { count: 1, indexType: 3, first: 4, instances: 6, subDraws: 8 },
  multiDrawElementsInstancedBaseVertexBaseInstance: {
    count: 1,
    indexType: 3,
    first: 4,
    instances: 6,
    subDraws: 12,
  },
};

/** Undefined for a method that is no draw. */
export function drawReader(method: string): ((args: readonly unknown[]) => DrawCall) | undefined {
  const at = SIGNATURES[method.replace(/(ANGLE|WEBGL)$/, '')];
  if (!at) return undefined;
  return (args) => {
    const valueAt = (position: number | undefined, range: number): number => {
      if (position === undefined) return 1;
      const given = args[position];
      return (
        numberOf(at.subDraws ? (given as ArrayLike<unknown>)[numberOf(args[position + 1]) + range] : given) |
        0
      );
    };
    const subDraws = at.subDraws
      ? Math.min(numberOf(args[at.subDraws]), (args[at.count] as ArrayLike<unknown>).length)
      : 1;
    const call = {
      mode: numberOf(args[0]),
      indexType: at.indexType ? numberOf(args[at.indexType]) : 0,
      first: 0,
      count: 0,
      instances: 0,
      subDraws,
    };
    for (let range = 0; range < subDraws; range++) {
      const [first, count, instances] = [
        valueAt(at.first, range),
        valueAt(at.count, range),
        valueAt(at.instances, range),
      ];
      call.first = at.subDraws ? stir(stir(stir(call.first, first), count), instances) >>> 2 : first;
      call.count += count;
      call.instances = Math.max(call.instances, instances);
    }
    return call;
  };
}
