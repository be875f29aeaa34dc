/**
 * The calls that engines make for every object, each with a wrapper of its own: V8 keeps type feedback for
 * each function literal, and can then fold the bookkeeping into it. None of these calls returns a value.
 *
 * V8 calls WebGL by its fastest path only if it knows both the function and the receiver's class. It knows the
 * function where a literal has made just one closure, so install.ts imports this file once for each version of
 * WebGL. It learns the class from the read of `POINTS`, which has no other purpose.
 */
import type { Gl } from '../context.ts';
import { noteFault } from '../faults.ts';
import { flag, integer, stateValue } from '../gl-enums.ts';
import type { Method } from '../patcher.ts';
import type { MethodTable } from '../wrappers.ts';
import {
  resizeBuffer,
  TIMED_UPLOAD_BYTES,
  timedBufferData,
  timedBufferSubData,
  uploadBytes,
} from './buffers.ts';
import { useUnprovenProgram } from './programs.ts';

/** With as many arguments as the page gave, so that overloads and errors stay the browser's. */
function passOn(native: Method, receiver: unknown, count: number, args: unknown[]): void {
  if (count < args.length) args.length = count;
  native.apply(receiver, args);
}

export const hottestMethods: MethodTable = {
  drawArrays: (native, contexts, method) =>
    ({
      wrapper(this: unknown, mode: unknown, first: unknown, count: unknown): void {
        const context = arguments.length < 3 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [mode, first, count]);
        let isFirst = false;
        try {
          isFirst = context.draw(integer(mode), integer(count), 1);
        } catch (error) {
          noteFault(error);
        }
        void (this as Gl).POINTS;
        native.call(this, mode, first, count);
        if (isFirst) context.endFirstDraw();
        if (context.tap) context.tell(method, mode, first, count);
      },
    }).wrapper,

  drawElements: (native, contexts, method) =>
    ({
      wrapper(this: unknown, mode: unknown, count: unknown, type: unknown, offset: unknown): void {
        const context = arguments.length < 4 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [mode, count, type, offset]);
        let isFirst = false;
        try {
          isFirst = context.draw(integer(mode), integer(count), 1);
        } catch (error) {
          noteFault(error);
        }
        void (this as Gl).POINTS;
        native.call(this, mode, count, type, offset);
        if (isFirst) context.endFirstDraw();
        if (context.tap) context.tell(method, mode, count, type, offset);
      },
    }).wrapper,

  activeTexture: (native, contexts, method) =>
    ({
      wrapper(this: unknown, unit: unknown): void {
        const context = arguments.length < 1 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [unit]);
        void (this as Gl).POINTS;
        native.call(this, unit);
        try {
          context.resources.activateUnit(stateValue(unit));
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, unit);
      },
    }).wrapper,

  bindTexture: (native, contexts, method) =>
    ({
      wrapper(this: unknown, target: unknown, texture: unknown): void {
        const context = arguments.length < 2 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [target, texture]);
        void (this as Gl).POINTS;
        native.call(this, target, texture);
        try {
          context.bindTexture(stateValue(target), texture);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, target, texture);
      },
    }).wrapper,

  'bindVertexArray bindVertexArrayOES': (native, contexts, method) =>
    ({
      wrapper(this: unknown, vertexArray: unknown): void {
        const context = contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [vertexArray]);
        void (this as Gl).POINTS;
        // Chromium's extension takes no argument as null.
        if (arguments.length < 1) passOn(native, this, 0, []);
        else native.call(this, vertexArray);
        try {
          context.bindVertexArray(vertexArray);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, vertexArray);
      },
    }).wrapper,

  bindBuffer: (native, contexts, method) =>
    ({
      wrapper(this: unknown, target: unknown, buffer: unknown): void {
        const context = arguments.length < 2 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [target, buffer]);
        void (this as Gl).POINTS;
        native.call(this, target, buffer);
        try {
          context.bindBuffer(stateValue(target), buffer);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, target, buffer);
      },
    }).wrapper,

  vertexAttribPointer: (native, contexts, method) =>
    ({
      wrapper(
        this: unknown,
        index: unknown,
        size: unknown,
        type: unknown,
        normalized: unknown,
        stride: unknown,
        offset: unknown,
      ): void {
        const context = arguments.length < 6 ? undefined : contexts.of(this);
        if (!context)
          return passOn(native, this, arguments.length, [index, size, type, normalized, stride, offset]);
        void (this as Gl).POINTS;
        native.call(this, index, size, type, normalized, stride, offset);
        try {
          context.pointAttribute(
            stateValue(index),
            stateValue(size),
            stateValue(type),
            flag(normalized),
            stateValue(stride),
            offset,
          );
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, index, size, type, normalized, stride, offset);
      },
    }).wrapper,

  useProgram(native, contexts, method) {
    const slow = useUnprovenProgram(native, contexts, method);
    return {
      wrapper(this: unknown, program: unknown): void {
        const context = arguments.length < 1 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [program]);
        let shadow;
        try {
          shadow = context.programs.knownProgram(program);
        } catch (error) {
          noteFault(error);
        }
        if (program && !shadow?.isUsable) return passOn(slow, this, 1, [program]);
        native.call(this, program);
        try {
          context.useProgram(program, shadow);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, program);
      },
    }.wrapper;
  },

  bufferData(native, contexts, method) {
    const slow = timedBufferData(native, contexts, method);
    return {
      wrapper(
        this: unknown,
        target: unknown,
        data: unknown,
        usage: unknown,
        offset: unknown,
        length: unknown,
      ): void {
        const context = contexts.of(this);
        const bytes = context ? uploadBytes(context, data, offset, length) : 0;
        if (bytes >= TIMED_UPLOAD_BYTES)
          return passOn(slow, this, arguments.length, [target, data, usage, offset, length]);
        if (arguments.length === 3) native.call(this, target, data, usage);
        else passOn(native, this, arguments.length, [target, data, usage, offset, length]);
        if (!context) return;
        try {
          context.countUpload(bytes);
          resizeBuffer(context, target, usage, bytes);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, target, data, usage, offset, length);
      },
    }.wrapper;
  },

  bufferSubData(native, contexts, method) {
    const slow = timedBufferSubData(native, contexts, method);
    return {
      wrapper(
        this: unknown,
        target: unknown,
        at: unknown,
        data: unknown,
        offset: unknown,
        length: unknown,
      ): void {
        const context = contexts.of(this);
        const bytes = context ? uploadBytes(context, data, offset, length) : 0;
        if (bytes >= TIMED_UPLOAD_BYTES)
          return passOn(slow, this, arguments.length, [target, at, data, offset, length]);
        if (arguments.length === 3) native.call(this, target, at, data);
        else if (arguments.length === 5) native.call(this, target, at, data, offset, length);
        else passOn(native, this, arguments.length, [target, at, data, offset, length]);
        if (!context) return;
        try {
          context.countUpload(bytes);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, target, at, data, offset, length);
      },
    }.wrapper;
  },

  enable: (native, contexts, method) =>
    ({
      wrapper(this: unknown, capability: unknown): void {
        const context = arguments.length < 1 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [capability]);
        void (this as Gl).POINTS;
        native.call(this, capability);
        try {
          context.setEnabled(stateValue(capability), true);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, capability);
      },
    }).wrapper,

  disable: (native, contexts, method) =>
    ({
      wrapper(this: unknown, capability: unknown): void {
        const context = arguments.length < 1 ? undefined : contexts.of(this);
        if (!context) return passOn(native, this, arguments.length, [capability]);
        void (this as Gl).POINTS;
        native.call(this, capability);
        try {
          context.setEnabled(stateValue(capability), false);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tell(method, capability);
      },
    }).wrapper,
};
