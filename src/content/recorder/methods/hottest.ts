/**
 * The calls that engines make for every object, each with a wrapper of its own: V8 keeps type feedback for
 * each function literal, and can then fold the bookkeeping into it. Nothing here throws or returns a value.
 *
 * `arguments` costs nothing only where it is passed on before any other call. Draws must look first, so
 * they name every argument instead.
 */
import { flag, integer } from '../gl-enums.ts';
import type { Method } from '../patcher.ts';
import type { MethodTable } from '../wrappers.ts';

/** With too few arguments, so that the browser throws its own error. */
function callShort(native: Method, receiver: unknown, count: number, args: unknown[]): void {
  native.apply(receiver, args.slice(0, count));
}

export const hottestMethods: MethodTable = {
  drawArrays: (native, contexts) =>
    ({
      wrapper(this: unknown, mode: unknown, first: unknown, count: unknown): void {
        if (arguments.length < 3) return callShort(native, this, arguments.length, [mode, first]);
        const context = contexts.of(this);
        const isFirst = context?.draw(integer(mode), integer(count), 1);
        native.call(this, mode, first, count);
        if (isFirst) context?.endFirstDraw();
      },
    }).wrapper,

  drawElements: (native, contexts) =>
    ({
      wrapper(this: unknown, mode: unknown, count: unknown, type: unknown, offset: unknown): void {
        if (arguments.length < 4) return callShort(native, this, arguments.length, [mode, count, type]);
        const context = contexts.of(this);
        const isFirst = context?.draw(integer(mode), integer(count), 1);
        native.call(this, mode, count, type, offset);
        if (isFirst) context?.endFirstDraw();
      },
    }).wrapper,

  activeTexture: (native, contexts) =>
    ({
      wrapper(this: unknown, unit: unknown): void {
        native.apply(this, arguments as never);
        contexts.of(this)?.resources.activateUnit(integer(unit));
      },
    }).wrapper,

  bindTexture: (native, contexts) =>
    ({
      wrapper(this: unknown, target: unknown, texture: unknown): void {
        native.apply(this, arguments as never);
        contexts.of(this)?.bindTexture(integer(target), texture);
      },
    }).wrapper,

  'bindVertexArray bindVertexArrayOES': (native, contexts) =>
    ({
      wrapper(this: unknown, vertexArray: unknown): void {
        native.apply(this, arguments as never);
        contexts.of(this)?.bindVertexArray(vertexArray);
      },
    }).wrapper,

  bindBuffer: (native, contexts) =>
    ({
      wrapper(this: unknown, target: unknown, buffer: unknown): void {
        native.apply(this, arguments as never);
        contexts.of(this)?.bindBuffer(integer(target), buffer);
      },
    }).wrapper,

  vertexAttribPointer: (native, contexts) =>
    ({
      wrapper(
        this: unknown,
        index: unknown,
        size: unknown,
        type: unknown,
        normalized: unknown,
        stride: unknown,
      ): void {
        native.apply(this, arguments as never);
        contexts
          .of(this)
          ?.pointAttribute(integer(index), integer(size), integer(type), flag(normalized), integer(stride));
      },
    }).wrapper,
};
