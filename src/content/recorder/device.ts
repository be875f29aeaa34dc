/**
 * Records the device as the page is told it, and the page's first read of each signal. A getter is wrapped
 * only until that read, since pages read `devicePixelRatio` in every frame. A document that never asks for
 * a context sends nothing.
 */
import { RECORDED_LIMITS, type SignalName } from '../../capture/device.ts';
import { prototypesOf, realm } from '../realm.ts';
import type { ContextRecorder, Gl, Services } from './context.ts';
import { attempt, guarded } from './faults.ts';
import { RENDERER, UNMASKED_RENDERER_WEBGL } from './gl-enums.ts';
import { Journal } from './journal.ts';
import type { Method } from './patcher.ts';

const APIS = [
  ['webgl', 'WebGLRenderingContext'],
  ['webgl2', 'WebGL2RenderingContext'],
] as const;
const MEDIA_FEATURES: [RegExp, SignalName][] = [
  [/pointer/i, 'coarsePointer'],
  [/reduced-motion/i, 'reducedMotion'],
  [/reduced-data/i, 'reducedData'],
  [/resolution|pixel-ratio/i, 'pixelRatio'],
];
const EXTENSION_LIMIT = /^MAX_(TEXTURE|DRAW|COLOR)_/;
/** A line of a stack that is in neither the CLI's scripts nor an extension's. */
const PAGE_FRAME = /^(?!.*(hitchscope|-extension):\/\/).*:\d+:\d+\)?$/m;

const watches = new WeakMap<Services, DeviceWatch>();

export function deviceOf(services: Services): DeviceWatch {
  return watches.get(services)!;
}

/** A page can replace any signal with a value of its own. */
function numberOrNull(value: unknown): number | null {
  return Number.isFinite(value) ? (value as number) : null;
}

/** Undefined in a worker. */
function windowSize(): { width: number; height: number } | undefined {
  const [width, height] = [numberOrNull(self.innerWidth), numberOrNull(self.innerHeight)];
  return width === null || height === null ? undefined : { width, height };
}

export class DeviceWatch {
  readonly #services: Services;
  /** The stack of each first read, until it is sent. */
  readonly #reads = new Map<SignalName, string | null>();
  readonly #parameterNames = new Map<unknown, SignalName>([
    [RENDERER, 'renderer'],
    [UNMASKED_RENDERER_WEBGL, 'renderer'],
  ]);
  /** By prototype: what the recorder's wrappers call, which is a tier override's if one is on. */
  readonly #beneath = new Map<object, Pick<Gl, 'getParameter' | 'getShaderPrecisionFormat'>>();
  readonly #described = new WeakSet<object>();
  readonly #refusedApis = new Set<string>();
  /** Set once there is something to send. */
  #mediaListeners: AbortController | undefined;
  #isOwnRead = false;

  constructor(services: Services) {
    this.#services = services;
    watches.set(services, this);
    services.signal.addEventListener('abort', () => this.#mediaListeners?.abort());
    const prototype = Object.getPrototypeOf(navigator) as object;
    this.#watchGetter(prototype, 'hardwareConcurrency', 'cores');
    this.#watchGetter(prototype, 'deviceMemory', 'memoryGb');
    this.#watchGetter(prototype, 'maxTouchPoints', 'touchPoints');
    this.#watchGetter(prototype, 'userAgent', 'userAgent');
    this.#watchGetter(prototype, 'userAgentData', 'userAgent');
    this.#watchGetter(globalThis, 'devicePixelRatio', 'pixelRatio');
    for (const connection of prototypesOf('NetworkInformation'))
      this.#watchGetter(connection, 'saveData', 'saveData');
    const noteQuery = (query: string): void =>
      MEDIA_FEATURES.forEach(([feature, signal]) => feature.test(query) && this.noteRead(signal));
    services.patcher.patch(
      globalThis,
      'matchMedia',
      (native) =>
        ({
          wrapper(this: unknown, query: unknown): unknown {
            if (typeof query === 'string') attempt(() => noteQuery(query));
            return native.apply(this, arguments as never);
          },
        }).wrapper,
    );
  }

  noteBeneath(prototype: object, name: string, method: Method): void {
    this.#beneath.set(prototype, { ...this.#beneath.get(prototype)!, [name]: method });
  }

  /** Returns whether the page has read it by now. */
  noteRead(signal: SignalName | undefined): boolean {
    if (!signal || this.#isOwnRead) return false;
    if (this.#reads.has(signal)) return true;
    // The document's own journal would send a batch.
    const scratch = new Journal(() => {});
    scratch.stackId();
    const [stack] = scratch.take(false);
    if (stack?.type !== 'stack' || !PAGE_FRAME.test(stack.text)) return false;
    this.#reads.set(signal, stack.text);
    if (this.#mediaListeners) this.#sendReads();
    return true;
  }

  noteParameterRead(glEnum: number): void {
    this.noteRead(this.#parameterNames.get(glEnum));
  }

  /** The page asked for a WebGL context of this kind, and got none. */
  noteRefusal(kind: string): void {
    const api = kind === 'webgl2' ? kind : 'webgl';
    if (!this.#refusedApis.has(api)) this.#services.journal.write({ type: 'contextRefused', api });
    this.#refusedApis.add(api);
  }

  /** Describes the document and the context, unless that has been done. */
  describe(context?: ContextRecorder): void {
    if (!this.#mediaListeners) {
      this.#sendSignals();
      this.#sendReads();
    }
    if (!context || this.#described.has(context)) return;
    const { gl } = context;
    const own = this.#beneath.get(Object.getPrototypeOf(gl) as object);
    const unwrapped = this.#services.patcher.unwrapped(gl, [
      'getContextAttributes',
      'getSupportedExtensions',
    ]);
    const attributes = own && unwrapped.getContextAttributes();
    // It is lost, and is described if the page asks for it again.
    if (!attributes) return;
    this.#described.add(context);
    const precision = (['VERTEX', 'FRAGMENT'] as const).flatMap((stage) =>
      (['HIGH_FLOAT', 'MEDIUM_FLOAT', 'LOW_FLOAT', 'HIGH_INT', 'MEDIUM_INT', 'LOW_INT'] as const).map(
        (format) => {
          const answer = own.getShaderPrecisionFormat.call(gl, gl[`${stage}_SHADER`], gl[format]);
          return { stage, format, bits: answer?.precision ?? 0, range: answer?.rangeMax ?? 0 };
        },
      ),
    );
    context.journal.write({
      type: 'capabilities',
      contextId: context.id,
      limits: this.#readLimits(context, gl, RECORDED_LIMITS),
      precision,
      attributes: attributes as Record<string, boolean | string>,
      offeredExtensions: unwrapped.getSupportedExtensions() ?? [],
    });
  }

  /** The page has just enabled it, which waited for the GPU process already. */
  describeExtension(context: ContextRecorder, extension: object): void {
    const names = Object.keys(Object.getPrototypeOf(extension) as object).filter((name) =>
      EXTENSION_LIMIT.test(name),
    );
    if (names.length === 0) return;
    const limits = this.#readLimits(context, extension, names);
    context.journal.write({ type: 'capabilities', contextId: context.id, limits });
  }

  /** Only enums that `owner` has are asked for, so none raises an error. */
  #readLimits({ gl }: ContextRecorder, owner: object, names: readonly string[]): Record<string, number> {
    const own = this.#beneath.get(Object.getPrototypeOf(gl) as object);
    const limits: Record<string, number> = {};
    for (const name of names) {
      const glEnum = Reflect.get(owner, name) as number | undefined;
      const answer: unknown = glEnum && own?.getParameter.call(gl, glEnum);
      const value = numberOrNull(answer instanceof Int32Array ? answer[0] : answer);
      const limit = name.replace('_WEBGL', '');
      if (value === null) continue;
      limits[limit] = value;
      this.#parameterNames.set(glEnum, limit as SignalName);
    }
    return limits;
  }

  #sendReads(): void {
    const { journal } = this.#services;
    for (const [signal, stack] of this.#reads) {
      if (stack !== null)
        journal.write({ type: 'signalRead', signal, stackId: journal.textId('stack', stack) });
      this.#reads.set(signal, null);
    }
  }

  readonly #sendSignals = (): void => {
    this.#mediaListeners?.abort();
    const { signal } = (this.#mediaListeners = new AbortController());
    const matches = (query: string): boolean | null => {
      if (realm() === 'worker') return null;
      const list = matchMedia(query);
      list.addEventListener('change', guarded<Event>(this.#sendSignals), { signal });
      return list.matches;
    };
    // A browser that doesn't know a feature matches none of its values.
    const prefers = (feature: string): boolean | null =>
      matches(`(prefers-${feature}: reduce)`) ||
      (matches(`(prefers-${feature}: no-preference)`) ? false : null);
    this.#isOwnRead = true;
    try {
      const { deviceMemory, connection } = navigator as {
        deviceMemory?: number;
        connection?: { saveData?: unknown };
      };
      const saveData = connection?.saveData;
      const pixelRatio = numberOrNull(globalThis.devicePixelRatio);
      matches(`(resolution: ${pixelRatio}dppx)`);
      this.#services.journal.write({
        type: 'device',
        atMs: this.#services.platform.now(),
        signals: {
          cores: numberOrNull(navigator.hardwareConcurrency),
          memoryGb: numberOrNull(deviceMemory),
          pixelRatio,
          touchPoints: numberOrNull(navigator.maxTouchPoints),
          coarsePointer: matches('(pointer: coarse)'),
          reducedMotion: prefers('reduced-motion'),
          reducedData: prefers('reduced-data'),
          windowSize: windowSize(),
          saveData: typeof saveData === 'boolean' ? saveData : null,
          apis: APIS.flatMap(([api, name]) => (name in globalThis ? api : [])),
        },
      });
    } catch {
      // The page has replaced `matchMedia` with something less.
    }
    this.#isOwnRead = false;
  };

  #watchGetter(owner: object, name: string, signal: SignalName): void {
    const isRead = (): boolean => this.noteRead(signal);
    const wrap = (native: Method): Method => {
      const { wrapper } = {
        wrapper(this: unknown): unknown {
          const value = native.call(this);
          attempt(() => {
            if (isRead() && Object.getOwnPropertyDescriptor(owner, name)?.get === wrapper)
              Reflect.defineProperty(owner, name, { get: native });
          });
          return value;
        },
      };
      return wrapper;
    };
    this.#services.patcher.patch(owner, name, wrap, 'get');
  }
}
