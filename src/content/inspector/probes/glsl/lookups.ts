/**
 * Turns a fragment shader into plain code that either stage can run. Samplers become structures that say where
 * their texture's grid is, lookups become calls that only note their coordinates, and what exists only in the
 * fragment stage becomes ordinary variables.
 */
import { argumentsOf, closerOf, type Tokens } from '../../../../capture/glsl-preprocessor.ts';
import { declaredNames, isName, type Item } from './syntax.ts';

export const READS: ReadonlySet<string> = new Set(['hs_read', 'hs_readProjected', 'hs_fetch']);

const SAMPLER_TYPE = /^[iu]?sampler(2D|3D|Cube|2DArray)(Shadow)?$/;
const LOOKUP = /^(texelFetch(Offset)?|texture(2D|Cube)?(Proj)?(Lod|Grad)?(Offset|EXT)?)$/;
const PRECISIONS = new Set(['lowp', 'mediump', 'highp']);
const STAND_INS = new Map([
  ['gl_FragColor', 'hs_color'],
  ['gl_FragData', 'hs_colors'],
  ['gl_FragDepth', 'hs_depth'],
  ['gl_FragDepthEXT', 'hs_depth'],
  ['gl_FragCoord', 'hs_pixel'],
  ['gl_FrontFacing', 'hs_isFront'],
  ['gl_PointCoord', 'hs_pointCoord'],
  ['dFdx', 'hs_slope'],
  ['dFdy', 'hs_slope'],
  ['fwidth', 'hs_slope'],
  ['textureSize', 'hs_sizeOf'],
]);

const isFlat = (type: string): boolean => type.endsWith('sampler2D');

/** Both stages must agree on precision, so the default serves for all. */
export function withoutPrecisions(tokens: Tokens): Tokens {
  return tokens.filter((token) => !PRECISIONS.has(token));
}

/** The types of the uniforms that are samplers, except where a parameter has the same name. */
function samplerTypesOf(tokens: Tokens): Map<string, string> {
  const types = new Map<string, string>();
  const otherNames: string[] = [];
  for (const [at, token] of tokens.entries()) {
    if (!token.includes('sampler') || !SAMPLER_TYPE.test(token)) continue;
    if (tokens[at - 1] !== 'uniform') otherNames.push(tokens[at + 1]!);
    else for (const name of declaredNames(tokens.slice(at, tokens.indexOf(';', at)))) types.set(name, token);
  }
  for (const name of otherNames) types.delete(name);
  return types;
}

/** `fetchedNames` are the samplers that single texels are taken from. */
export function replaceLookups(source: Tokens): { tokens: Tokens; fetchedNames: Set<string> } {
  const samplerTypes = samplerTypesOf(source);
  const fetchedNames = new Set<string>();
  function replace(tokens: Tokens): Tokens {
    const result: Tokens = [];
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at]!;
      if (token.startsWith('tex') && tokens[at + 1] === '(' && LOOKUP.test(token)) {
        const end = closerOf(tokens, at + 1);
        const [sampler = [], coordinates] = argumentsOf(tokens, at + 1, end);
        // GLSL ES 1.00 leaves most of these names free, and this may be where the page defines one.
        if (!coordinates || SAMPLER_TYPE.test(sampler.at(-2) ?? '')) throw new Error('Not a lookup.');
        const read = token.includes('Fetch')
          ? 'hs_fetch'
          : `hs_read${token.includes('Proj') ? 'Projected' : ''}`;
        const type = samplerTypes.get(sampler[0]!);
        if (read === 'hs_fetch') fetchedNames.add(sampler[0]!);
        // One that has no footprint goes without its coordinates, which often depend on all of the lighting.
        if (type && (!isFlat(type) || read === 'hs_fetch')) result.push(...texelOf(type));
        else result.push(read, '(', ...replace(sampler), ',', ...replace(coordinates), ')');
        at = end;
      } else if (token.includes('sampler') && SAMPLER_TYPE.test(token)) result.push(`hs_${token}`);
      // A footprint is the whole primitive's, whatever becomes of its pixels.
      else if (token !== 'discard') result.push(STAND_INS.get(token) ?? token);
    }
    return result;
  }
  return { tokens: replace(source), fetchedNames };
}

function texelOf(samplerType: string): Tokens {
  const type = samplerType.endsWith('Shadow') ? 'float' : `${/^[iu]/.exec(samplerType)?.[0] ?? ''}vec4`;
  return [type, '(', 'hs_noise', ...(/^[iu]/.test(type) ? ['*', '8.0'] : []), ')'];
}

/** Puts `prefix` before each use of `names`, except as a structure's member. */
export function renamed({ head, body = [] }: Item, names: ReadonlySet<string>, prefix: string): Tokens {
  const tokens = [...head, ...body];
  let membersEnd = -1;
  return tokens.map((token, at) => {
    const isBlock = token === '{' && at < head.length && !head.includes('struct');
    if (token === '{' && (isBlock ? head.at(-2) !== '}' : tokens[at - 2] === 'struct'))
      membersEnd = closerOf(tokens, at);
    const isMember =
      tokens[at - 1] === '.' || (at < membersEnd && !isName(tokens[at + 1]) && tokens[at + 1] !== ']');
    return names.has(token) && !isMember ? prefix + token : token;
  });
}

/** Defines the stand-ins that `used` names. `hs_note` must come before. */
export function standInsFor(used: ReadonlySet<string>): string {
  const lines: string[] = [];
  for (const type of used.has('hs_slope') ? ['float', 'vec2', 'vec3', 'vec4'] : [])
    lines.push(`${type} hs_slope(${type} value) { return ${type}(hs_noise.x); }`);
  for (const struct of used) {
    const type = struct.slice('hs_'.length);
    if (!struct.startsWith('hs_') || !SAMPLER_TYPE.test(type)) continue;
    const texel = texelOf(type);
    const define = (name: string, parameter: string, uv: string): string => {
      const note = isFlat(type) && uv ? `hs_note(s.hs_cells, s.hs_about, ${uv});` : '';
      return used.has(name)
        ? `${texel[0]} ${name}(${struct} s, ${parameter} at) { ${note} return ${texel.join('')}; }`
        : '';
    };
    const isLayered = /3D|Array/.test(type);
    lines.push(
      `struct ${struct} { vec4 hs_cells; vec4 hs_about; };`,
      define('hs_read', 'vec2', 'at'),
      define('hs_read', 'vec3', ''),
      define('hs_read', 'vec4', ''),
      define('hs_readProjected', 'vec3', 'at.xy / at.z'),
      define('hs_readProjected', 'vec4', 'at.xy / at.w'),
      // Single texels have no footprint, so these are made to fail the check.
      define('hs_fetch', 'ivec2', 'hs_noise.xy'),
      define('hs_fetch', 'ivec3', ''),
      used.has('hs_sizeOf')
        ? `ivec${isLayered ? 3 : 2} hs_sizeOf(${struct} s, int level) { return ivec${isLayered ? '3(s.hs_about.xyz)' : '2(s.hs_about.xy)'} >> level; }`
        : '',
    );
  }
  return lines.join('\n');
}
