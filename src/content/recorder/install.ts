import { canvasPrototypes, prototypesOf, realm } from '../realm.ts';
import { watchBitmapOrigins } from './bitmap-origins.ts';
import { installCanvas2dHooks } from './canvas-2d.ts';
import type { Contexts } from './contexts.ts';
import { deviceOf, DeviceWatch } from './device.ts';
import { noteFault } from './faults.ts';
import type { FrameClock } from './frame-clock.ts';
import { wrapFrameRequests } from './frame-requests.ts';
import { isObject, toPrimitive } from './gl-enums.ts';
import { bufferMethods } from './methods/buffers.ts';
import { drawMethods } from './methods/draws.ts';
import { framebufferMethods } from './methods/framebuffers.ts';
import { hottestMethods } from './methods/hottest.ts';
import { hottestMethods as hottestOfWebGl1 } from './methods/hottest.ts?webgl1';
import { linkSetupMethods } from './methods/link-setup.ts';
import { programMethods } from './methods/programs.ts';
import { queryMethods, sync } from './methods/queries.ts';
import { stateMethods } from './methods/state.ts';
import { textureMethods } from './methods/textures.ts';
import { watchTransfers } from './transferred-canvases.ts';
import { around, type MethodTable, timed } from './wrappers.ts';

const extensionMethods: MethodTable = {
  // Extension objects have no global interface, so their methods are wrapped as the page obtains them.
  getExtension: around((context, args, call, contexts) => {
    const given = args[0];
    let name = given;
    // An object is converted just once, when the browser would have.
    if (isObject(given)) args[0] = { toString: () => (name = toPrimitive(given, 'string')) };
    const extension = call();
    if (typeof extension !== 'object' || !extension) return extension;
    context.hiddenExtensions.notePageEnabled(extension);
    if (typeof name === 'string' && ![...context.extensions.values()].includes(extension)) {
      const listedName = context.extensionName(name);
      context.extensions.set(listedName, extension);
      context.journal.write({ type: 'extension', contextId: context.id, name: listedName });
      deviceOf(contexts.services).describeExtension(context, extension);
    }
    contexts.addExtension(extension, context);
    const prototype = Object.getPrototypeOf(extension) as object;
    if (!contexts.services.patcher.hasPatched(prototype)) wrapGlMethods(contexts, prototype);
    return extension;
  }),
};

const canvasSetter = timed((context, _args, timing) => context.noteCanvasSetter(timing));

const SHARED_TABLES = [
  { drawingBufferStorage: canvasSetter },
  drawMethods,
  stateMethods,
  framebufferMethods,
  programMethods,
  linkSetupMethods,
  queryMethods,
  bufferMethods,
  textureMethods,
  extensionMethods,
];

function wrapGlMethods(contexts: Contexts, prototype: object): void {
  const hottest = Object.hasOwn(prototype, 'fenceSync') ? hottestMethods : hottestOfWebGl1;
  const wraps = [hottest, ...SHARED_TABLES]
    .flatMap((table) => Object.entries(table))
    .flatMap(([methods, wrap]) => methods.split(' ').map((method) => [method, wrap] as const));
  contexts.services.patcher.remember(prototype);
  for (const [method, wrap] of wraps) {
    contexts.services.patcher.patch(prototype, method, (native) => {
      if (/^get(Parameter|ShaderPrecisionFormat)$/.test(method))
        deviceOf(contexts.services).noteBeneath(prototype, method, native);
      return wrap(native, contexts, method);
    });
  }
}

function wrapCanvas(contexts: Contexts, prototype: object, isLate: boolean): void {
  const { patcher } = contexts.services;
  const device = deviceOf(contexts.services);
  const hasContext = new WeakSet<object>();
  patcher.patch(
    prototype,
    'getContext',
    (native) =>
      ({
        wrapper(this: unknown, ...args: unknown[]): unknown {
          const context = native.apply(this, args);
          try {
            // After a late start, this may be a second request for a context that is long in use.
            const recorder = contexts.add(context, isLate);
            if (contexts.isStopped) return context;
            device.describe(recorder);
            const [kind] = args;
            // A canvas also refuses any kind but the one that it has.
            if (
              !context &&
              typeof kind === 'string' &&
              kind.includes('webgl') &&
              !hasContext.has(this as object)
            )
              device.noteRefusal(kind);
            if (context) hasContext.add(this as object);
          } catch (error) {
            noteFault(error);
          }
          return context;
        },
      }).wrapper,
  );
  for (const read of ['toDataURL', 'toBlob', 'convertToBlob'])
    patcher.patch(prototype, read, (native) => sync(native, contexts, read));
  for (const side of ['width', 'height']) {
    patcher.patch(prototype, side, (native) => canvasSetter(native, contexts, `canvas.${side}`), 'set');
  }
}

export function installHooks(contexts: Contexts, clock: FrameClock, isLate: boolean): void {
  const device = new DeviceWatch(contexts.services);
  if (isLate && realm() === 'page') device.describe();
  // Either is missing where WebGL is switched off.
  for (const prototype of prototypesOf('WebGLRenderingContext', 'WebGL2RenderingContext'))
    wrapGlMethods(contexts, prototype);
  for (const prototype of canvasPrototypes()) wrapCanvas(contexts, prototype, isLate);
  if (realm() !== 'worker') watchTransfers(contexts.services, isLate);
  installCanvas2dHooks(contexts);
  watchBitmapOrigins(contexts.services.patcher);
  wrapFrameRequests(contexts.services, clock);
}
