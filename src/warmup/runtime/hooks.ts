/**
 * The script's wrappers. Draws, binds and uniform writes have none. Anything that is not plainly a live
 * object of that context goes straight to the browser, so bad calls fail as they always did.
 */
import { LinkSetupShadow } from '../../capture/warmup-protocol.ts';
import { linkSetups, pagePrograms, shaderStages, skippedShaders, warmedPrograms } from './adoption.ts';
import * as GL from './enums.ts';
import { type Gl, type Method, type Methods, methodsOf } from './own-gl.ts';
import { type PageContext, quietly } from './page-context.ts';
import { linkAnswers } from './plan.ts';

type Hook = (context: PageContext, args: unknown[], call: () => unknown) => unknown;

const TAKE_LINKED_PROGRAM =
  'isProgram getActiveAttrib getAttribLocation getActiveUniform getActiveUniforms getUniform getUniformLocation getUniformIndices getUniformBlockIndex getActiveUniformBlockName getActiveUniformBlockParameter uniformBlockBinding getFragDataLocation getTransformFeedbackVarying';

const withWarmedProgram: Hook = (_context, args, call) => {
  const warmed = warmedPrograms.get(args[0] as object);
  if (warmed) args[0] = warmed;
  return call();
};

function answersFor(program: unknown): ReturnType<typeof linkAnswers.get> {
  return linkAnswers.get(warmedPrograms.get(program as object)!);
}

/** Asking GL waits for the GPU process, so it is asked only about an object that may be gone. */
function isUsable({ gl, undeleted }: PageContext, value: unknown): value is object {
  const object = value as object;
  if (undeleted.has(object)) return !gl.isContextLost();
  return shaderStages.has(object) ? gl.isShader(object) : linkSetups.has(object) && gl.isProgram(object);
}

function isShader(context: PageContext, value: unknown): value is WebGLShader {
  return shaderStages.has(value as object) && isUsable(context, value);
}

const HOOKS: Record<string, Hook> = {
  getProgramParameter: (context, args, call) =>
    args[1] === GL.ATTACHED_SHADERS
      ? call()
      : ((args[1] === GL.ACTIVE_UNIFORM_BLOCKS ? answersFor(args[0])?.blockCount : null) ??
        withWarmedProgram(context, args, call)),
  getProgramInfoLog: (context, args, call) =>
    answersFor(args[0])?.log ?? withWarmedProgram(context, args, call),
  validateProgram(context, args, call) {
    withWarmedProgram(context, args, call);
    // It has written a new log.
    linkAnswers.delete(args[0] as object);
  },
  getParameter(_context, [name], call) {
    const value = call();
    return name === GL.CURRENT_PROGRAM ? (pagePrograms.get(value as object) ?? value) : value;
  },
  getExtension(context, [name], call) {
    const extension = call();
    if (extension) quietly(() => context.noteExtension(name as string, extension));
    return extension;
  },
  getError({ errors }, _args, call) {
    if (errors.size === 0) return call();
    // Oldest first, and one that is both held and raised again is one flag, as it would have been.
    for (let raised; (raised = call() as number);) errors.add(raised);
    const [error] = errors;
    errors.delete(error!);
    return error;
  },

  createProgram({ undeleted }, _args, call) {
    const program = call();
    if (program) {
      undeleted.add(program);
      linkSetups.set(program, new LinkSetupShadow());
    }
    return program;
  },
  bindAttribLocation(_context, [program, location, name], call) {
    call();
    linkSetups.get(program as object)?.bind(location, name);
  },
  transformFeedbackVaryings(_context, [program, varyings, bufferMode], call) {
    call();
    linkSetups.get(program as object)?.capture(varyings, bufferMode);
  },
  linkProgram(context, [program], call) {
    context.hasBegun = true;
    return context.adoption && linkSetups.has(program as object) && isUsable(context, program)
      ? context.adoption.link(program)
      : call();
  },
  deleteProgram({ adoption, undeleted }, [program], call) {
    call();
    undeleted.delete(program as object);
    adoption?.release(program as WebGLProgram);
  },

  createShader({ undeleted }, [type], call) {
    const shader = call();
    if (shader) {
      undeleted.add(shader);
      shaderStages.set(shader, type === GL.VERTEX_SHADER ? 0 : 1);
    }
    return shader;
  },
  deleteShader({ undeleted }, [shader], call) {
    call();
    undeleted.delete(shader as object);
  },
  shaderSource(context, [shader], call) {
    if (isShader(context, shader)) context.adoption?.compileIfSkipped(shader);
    call();
  },
  compileShader(context, [shader], call) {
    if (isShader(context, shader)) {
      skippedShaders.delete(shader);
      if (context.noteCompile(shader)) return;
    }
    call();
  },
  getShaderParameter: (context, [shader, name], call) =>
    (name === GL.COMPILE_STATUS && isShader(context, shader) && skippedShaders.has(shader)) || call(),
  getShaderInfoLog: (context, [shader], call) =>
    (isShader(context, shader) ? skippedShaders.get(shader) : undefined) ?? call(),
};

for (const name of TAKE_LINKED_PROGRAM.split(' ')) HOOKS[name] = withWarmedProgram;

function replace(prototype: object, name: string, wrap: (native: Method) => Method): void {
  const native = (prototype as Methods)[name];
  if (!native) return;
  (prototype as Methods)[name] = Object.defineProperties(wrap(native), {
    name: { value: name },
    length: { value: native.length },
  });
}

export interface HookListener {
  onContext: (context: Gl, natives: Methods) => PageContext;
  onClear: (context: PageContext) => void;
}

export function installHooks({ onContext, onClear }: HookListener): void {
  const contexts = new WeakMap<object, PageContext>();
  const nativesByPrototype = new Map<unknown, Methods>();
  const hooks: typeof HOOKS = {
    ...HOOKS,
    clear(context, _args, call) {
      call();
      onClear(context);
    },
  };

  for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!api) continue;
    const { prototype } = api;
    nativesByPrototype.set(prototype, methodsOf(prototype));
    for (const name in hooks) {
      const hook = hooks[name]!;
      replace(
        prototype,
        name,
        (native) =>
          function (...args) {
            const context = contexts.get(this as object);
            const call = (): unknown => native.apply(this, args);
            return context ? hook(context, args, call) : call();
          },
      );
    }
    // The one call here that an engine may make for every draw.
    replace(
      prototype,
      'useProgram',
      (native) =>
        function (program) {
          const warmed = warmedPrograms.get(program as object);
          return warmed ? native.call(this, warmed) : native.apply(this, arguments as unknown as unknown[]);
        },
    );
  }

  for (const canvas of [globalThis.HTMLCanvasElement, globalThis.OffscreenCanvas]) {
    if (!canvas) continue;
    replace(
      canvas.prototype,
      'getContext',
      (native) =>
        function (...args) {
          const context = native.apply(this, args) as Gl | null;
          const natives = context && nativesByPrototype.get(Object.getPrototypeOf(context));
          if (natives && !contexts.has(context))
            quietly(() => contexts.set(context, onContext(context, natives)));
          return context;
        },
    );
  }
}
