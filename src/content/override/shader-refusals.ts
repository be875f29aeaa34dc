/** Shaders that the profile's device would refuse: `highp` where it has none, and more textures than it has units. */
import { forcedLimit } from '../../tiers/gl-limits.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { preprocess, type Tokens } from '../../capture/glsl-preprocessor.ts';
import type { Gl } from '../recorder/context.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { apiOf, interceptGl } from './gl-hooks.ts';
import type { Refuse } from './refusals.ts';

const HIGHP_ERROR = '\n#error highp is not supported in fragment shaders under the forced device profile\n';
const SAMPLER_TYPES = new Set([
  0x8b5e, 0x8b5f, 0x8b60, 0x8b62, 0x8dc1, 0x8dc4, 0x8dc5, 0x8dca, 0x8dcb, 0x8dcc, 0x8dcf, 0x8dd2, 0x8dd3,
  0x8dd4, 0x8dd7,
]);
const OWN_METHODS = [
  'getActiveUniform',
  'getAttachedShaders',
  'getProgramParameter',
  'getShaderParameter',
  'getShaderSource',
  'isProgram',
  'isShader',
] as const;

function activeTokens(source: string, hasHighp: boolean): Tokens {
  const version = /^\s*#\s*version\s+300/.test(source) ? 300 : 100;
  try {
    return preprocess(source, {
      GL_ES: 1,
      __VERSION__: version,
      ...(hasHighp && { GL_FRAGMENT_PRECISION_HIGH: 1 }),
    }).tokens;
  } catch {
    // The browser will refuse it too.
    return [];
  }
}

export function watchHighp(patcher: Patcher, refuse: Refuse): void {
  interceptGl(patcher, 'shaderSource', (call, args, gl, method) => {
    call(...args);
    const [shader, source] = args as [WebGLShader, unknown];
    if (apiOf(gl) === 'webgl2' || typeof source !== 'string' || !source.includes('highp')) return;
    const own = patcher.unwrapped(gl, OWN_METHODS);
    const isFragment =
      own.isShader(shader) && own.getShaderParameter(shader, gl.SHADER_TYPE) === gl.FRAGMENT_SHADER;
    if (!isFragment || !activeTokens(source, false).includes('highp')) return;
    if (refuse(gl, { method, limit: 'highp', used: 1, allowed: 0 })) call(shader, source + HIGHP_ERROR);
  });
  interceptGl(
    patcher,
    'getShaderSource',
    (call, args) => (call(...args) as string | null)?.replace(HIGHP_ERROR, '') ?? null,
  );
}

/** A program is judged when the page first waits for its link, so that no wait is added. */
export function watchSamplers(patcher: Patcher, profile: DeviceProfile, refuse: Refuse): void {
  const unjudged = new WeakMap<object, { isVertex: boolean; source: string }[]>();
  const failed = new WeakMap<object, string>();

  function judge(gl: Gl, program: WebGLProgram): void {
    const stages = unjudged.get(program);
    if (!unjudged.delete(program) || !stages?.length) return;
    const own = patcher.unwrapped(gl, OWN_METHODS);
    const samplers = Array.from(
      { length: Number(own.getProgramParameter(program, gl.ACTIVE_UNIFORMS)) },
      (_, index) => own.getActiveUniform(program, index),
    ).flatMap((uniform) => (uniform && SAMPLER_TYPES.has(uniform.type) ? uniform : []));
    const total = (list: WebGLActiveInfo[]): number => list.reduce((count, { size }) => count + size, 0);
    for (const { isVertex, source } of stages) {
      const limit = isVertex ? 'MAX_VERTEX_TEXTURE_IMAGE_UNITS' : 'MAX_TEXTURE_IMAGE_UNITS';
      const allowed = forcedLimit(profile.limits, limit, apiOf(gl));
      if (total(samplers) <= allowed) continue;
      // WebGL doesn't say which stage reads a uniform. One that a stage names only once is merely declared there.
      const tokens = activeTokens(source, profile.precision !== 'mediump');
      const isRead = (word: string): boolean => tokens.indexOf(word) !== tokens.lastIndexOf(word);
      const used = total(samplers.filter(({ name }) => isRead(/^\w+/.exec(name)?.[0] ?? name)));
      if (used > allowed && refuse(gl, { method: 'linkProgram', limit, used, allowed }))
        failed.set(
          program,
          `The shader samples ${used} textures, and ${limit} is ${allowed} under the forced device profile.`,
        );
    }
  }

  interceptGl(patcher, 'linkProgram', (call, args, gl) => {
    call(...args);
    const program = args[0] as WebGLProgram;
    const own = patcher.unwrapped(gl, OWN_METHODS);
    if (!own.isProgram(program)) return;
    const stages = (own.getAttachedShaders(program) ?? []).map((shader) => ({
      isVertex: own.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER,
      source: own.getShaderSource(shader) ?? '',
    }));
    failed.delete(program);
    unjudged.set(
      program,
      stages.filter(({ source }) => source.includes('sampler')),
    );
  });
  interceptGl(patcher, 'getProgramParameter getProgramInfoLog', (call, args, gl, method) => {
    const real = call(...args);
    const [program, name] = args as [WebGLProgram, number | undefined];
    const isLog = method === 'getProgramInfoLog';
    if (real === null || !(isLog || name === gl.LINK_STATUS)) return real;
    judge(gl, program);
    return failed.has(program) ? isLog && failed.get(program) : real;
  });
  const neverLinked = new WeakMap<Gl, WebGLProgram>();
  interceptGl(patcher, 'useProgram', (call, args, gl) => {
    const program = args[0] as WebGLProgram;
    if (unjudged.has(program) && patcher.unwrapped(gl, ['isProgram']).isProgram(program)) judge(gl, program);
    if (!failed.has(program)) return call(...args);
    if (!neverLinked.has(gl)) neverLinked.set(gl, patcher.unwrapped(gl, ['createProgram']).createProgram());
    return call(neverLinked.get(gl));
  });
}
