/** What WebGL says of itself under a profile. Each answer starts from the real one, so errors and lost contexts stay. */
import {
  forcedLimit,
  GL_LIMITS,
  LIMIT_NAMES,
  type LimitName,
  offersExtension,
} from '../../tiers/gl-limits.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { REAL_VALUE } from '../page-events.ts';
import { canvasPrototypes } from '../realm.ts';
import * as GL from '../recorder/gl-enums.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { apiOf, interceptGl } from './gl-hooks.ts';

/** By enum: the limit, and what it is multiplied by. WebGL 2 also counts vectors by their components. */
const LIMITS_BY_ENUM = new Map<unknown, [LimitName, number]>([
  ...LIMIT_NAMES.map((name): [number, [LimitName, number]] => [GL_LIMITS[name].glEnum, [name, 1]]),
  [0x8b4a, ['MAX_VERTEX_UNIFORM_VECTORS', 4]],
  [0x8b49, ['MAX_FRAGMENT_UNIFORM_VECTORS', 4]],
  [0x8b4b, ['MAX_VARYING_VECTORS', 4]],
]);
const WEBGL_VERSIONS = new Map([
  ['webgl', 1],
  ['experimental-webgl', 1],
  ['webgl2', 2],
]);
const UNSUPPORTED = { rangeMin: 0, rangeMax: 0, precision: 0 };
const HALF_FLOAT = { rangeMin: 15, rangeMax: 15, precision: 10 };

function forceContexts(patcher: Patcher, { webgl = 2, gpu }: DeviceProfile): void {
  for (const prototype of canvasPrototypes()) {
    patcher.intercept(prototype, 'getContext', (call, args, canvas: EventTarget) => {
      const [type, attributes] = args as [string, WebGLContextAttributes | undefined];
      const version = WEBGL_VERSIONS.get(type) ?? 0;
      if (version > webgl) {
        const statusMessage = 'The device profile that Hitchscope forces has no such context.';
        // Chromium's workers lack that kind of event.
        const Refusal = globalThis.WebGLContextEvent ?? Event;
        canvas.dispatchEvent(new Refusal('webglcontextcreationerror', { statusMessage, cancelable: true }));
        return null;
      }
      // The profile's GPU is no software renderer, even where the real one is.
      const isCaveatMoot = version > 0 && gpu && attributes?.failIfMajorPerformanceCaveat;
      return isCaveatMoot
        ? call(type, { ...attributes, failIfMajorPerformanceCaveat: false })
        : call(...args);
    });
  }
}

function forceParameters(patcher: Patcher, { gpu, limits }: DeviceProfile): void {
  interceptGl(patcher, 'getParameter', (call, args, gl) => {
    const real = call(...args);
    const [name, mark] = args;
    if (real === null || mark === REAL_VALUE) return real;
    if (gpu && name === GL.UNMASKED_VENDOR_WEBGL) return gpu.vendor;
    // Firefox gives the renderer without the extension.
    if (gpu && (name === GL.UNMASKED_RENDERER_WEBGL || (name === gl.RENDERER && real !== 'WebKit WebGL')))
      return gpu.renderer;
    const limit = LIMITS_BY_ENUM.get(name);
    if (!limit) return real;
    const lowered = (value: number): number =>
      Math.min(value, forcedLimit(limits, limit[0], apiOf(gl)) * limit[1]);
    return typeof real === 'number' ? lowered(real) : (real as Int32Array).map(lowered);
  });
  interceptGl(
    patcher,
    'getInternalformatParameter',
    (call, args) =>
      (call(...args) as Int32Array | null)?.filter(
        (samples) => samples <= forcedLimit(limits, 'MAX_SAMPLES', 'webgl2'),
      ) ?? null,
  );
}

function forceExtensions(patcher: Patcher, profile: DeviceProfile): void {
  interceptGl(
    patcher,
    'getSupportedExtensions',
    (call) => (call() as string[] | null)?.filter((name) => offersExtension(profile, name)) ?? null,
  );
  interceptGl(patcher, 'getExtension', (call, args) =>
    args.length === 0 || offersExtension(profile, String(args[0])) ? call(...args) : null,
  );
}

function forceMediump(patcher: Patcher): void {
  const forcedFormats = new WeakMap<object, typeof UNSUPPORTED>();
  interceptGl(patcher, 'getShaderPrecisionFormat', (call, args, gl) => {
    const format = call(...args) as object | null;
    const [stage, kind] = args;
    if (!format || stage !== gl.FRAGMENT_SHADER || apiOf(gl) === 'webgl2') return format;
    if (kind === gl.HIGH_FLOAT || kind === gl.HIGH_INT) forcedFormats.set(format, UNSUPPORTED);
    if (kind === gl.MEDIUM_FLOAT || kind === gl.LOW_FLOAT) forcedFormats.set(format, HALF_FLOAT);
    return format;
  });
  for (const name of ['rangeMin', 'rangeMax', 'precision'] as const) {
    const read = (call: () => unknown, _args: unknown, format: object): unknown =>
      forcedFormats.get(format)?.[name] ?? call();
    patcher.intercept(globalThis.WebGLShaderPrecisionFormat?.prototype, name, read, 'get');
  }
}

export function forceGlAnswers(patcher: Patcher, profile: DeviceProfile): void {
  forceContexts(patcher, profile);
  forceParameters(patcher, profile);
  forceExtensions(patcher, profile);
  if (profile.precision === 'mediump') forceMediump(patcher);
}
