import { integer } from '../gl-enums.ts';
import { after, around, draw, type MethodTable, type Wrap } from '../wrappers.ts';

function isList(value: unknown): boolean {
  return ArrayBuffer.isView(value) || Array.isArray(value);
}

/** Takes the positions of a multi-draw's arguments. Each list is followed by an offset into it. */
function multiDraw(countsAt: number, instancesAt: number | null, subDrawsAt: number): Wrap {
  return around((context, args, call) => {
    const listItem = (listAt: number, index: number): number =>
      integer((args[listAt] as ArrayLike<unknown>)[integer(args[listAt + 1]) + index]);
    // GL takes any iterable for a list, and reading that might use it up.
    const isReadable = isList(args[countsAt]) && (instancesAt === null || isList(args[instancesAt]));
    const listed = isReadable ? (args[countsAt] as ArrayLike<unknown>).length || 0 : 0;
    const subDraws = Math.max(0, Math.min(integer(args[subDrawsAt]), listed));
    const isFirst = context.multiDraw(integer(args[0]), subDraws, (index, part) => {
      if (part === 0) return listItem(countsAt, index);
      return instancesAt === null ? 1 : listItem(instancesAt, index);
    });
    const result = call();
    if (isFirst) context.endFirstDraw();
    return result;
  });
}

export const drawMethods: MethodTable = {
  drawRangeElements: draw((context, mode, _start, _end, count) =>
    context.draw(integer(mode), integer(count), 1),
  ),
  'drawArraysInstanced drawArraysInstancedANGLE drawArraysInstancedBaseInstanceWEBGL': draw(
    (context, mode, _first, count, instances) =>
      context.draw(integer(mode), integer(count), integer(instances)),
  ),
  'drawElementsInstanced drawElementsInstancedANGLE drawElementsInstancedBaseVertexBaseInstanceWEBGL': draw(
    (context, mode, count, _type, _offset, instances) =>
      context.draw(integer(mode), integer(count), integer(instances)),
  ),
  multiDrawArraysWEBGL: multiDraw(3, null, 5),
  multiDrawElementsWEBGL: multiDraw(1, null, 6),
  multiDrawArraysInstancedWEBGL: multiDraw(3, 5, 7),
  multiDrawElementsInstancedWEBGL: multiDraw(1, 6, 8),
  multiDrawArraysInstancedBaseInstanceWEBGL: multiDraw(3, 5, 9),
  multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL: multiDraw(1, 6, 12),
  'clear clearBufferfv clearBufferiv clearBufferuiv clearBufferfi blitFramebuffer': after((context) => {
    context.counters.clears++;
  }),
};
