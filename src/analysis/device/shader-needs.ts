/** What a program's source asks of a device, once the preprocessor has removed what is switched off. */
import type { Link } from '../../capture/model.ts';
import { preprocess, type Tokens } from '../../capture/glsl-preprocessor.ts';
import { bySources } from '../shaders/by-sources.ts';
import { sum } from '../statistics.ts';

export interface ShaderNeeds {
  /** Samplers that are declared and mentioned again. The compiler may find fewer in use. */
  vertexUnits: number;
  fragmentUnits: number;
  /** The fragment shader says `highp` even where `GL_FRAGMENT_PRECISION_HIGH` is undefined. */
  hasUnguardedHighp: boolean;
  /** The names in its `#extension` lines, without `GL_`, but for those that it first tests for. */
  extensions: string[];
}

const SAMPLER_TYPE = /^[iu]?sampler(2D|3D|Cube)/;
const PRECISION = /^(low|medium|high)p$/;

/** `uniform [precision] samplerX a, b[4];`. An array's length may be a constant. */
function countSamplers(tokens: Tokens): number {
  const declared: { name: string; count: number }[] = [];
  const [mentions, assigned] = [new Map<string, number>(), new Map<string, string | undefined>()];
  for (const [at, token] of tokens.entries()) {
    mentions.set(token, (mentions.get(token) ?? 0) + 1);
    if (tokens[at + 1] === '=' && !assigned.has(token)) assigned.set(token, tokens[at + 2]);
  }
  const lengthOf = (token: string): number => Number(token) || Number(assigned.get(token)) || 1;
  for (let at = 0; (at = tokens.indexOf('uniform', at) + 1) > 0;) {
    if (PRECISION.test(tokens[at] ?? '')) at++;
    if (!SAMPLER_TYPE.test(tokens[at] ?? '')) continue;
    do {
      const name = tokens[++at] ?? '';
      declared.push({ name, count: tokens[at + 1] === '[' ? lengthOf(tokens[at + 2] ?? '') : 1 });
      while (at < tokens.length && tokens[at] !== ',' && tokens[at] !== ';') at++;
    } while (tokens[at] === ',');
  }
  return sum(declared, ({ name, count }) => (mentions.get(name)! > 1 ? count : 0));
}

/** The browser defines a macro for each extension, so a shader that tests one has a way to do without it. */
function testedExtensions(source: string): string[] {
  const conditions = source.match(/^[ \t]*#[ \t]*(if|elif).*/gm) ?? [];
  return conditions.flatMap((line) => line.match(/(?<=\bGL_)\w+/g) ?? []);
}

function readNeeds({ vertexSource, fragmentSource, program }: Link): ShaderNeeds {
  const predefined = {
    GL_ES: 1,
    __VERSION__: /^\s*#\s*version\s+300/.test(vertexSource) ? 300 : 100,
    ...Object.fromEntries(program.context.extensions.map((name) => [`GL_${name}`, 1])),
  };
  const vertex = preprocess(vertexSource, predefined);
  const fragment = preprocess(fragmentSource, predefined);
  const tested = new Set([vertexSource, fragmentSource].flatMap(testedExtensions));
  return {
    vertexUnits: countSamplers(vertex.tokens),
    fragmentUnits: countSamplers(fragment.tokens),
    hasUnguardedHighp: fragment.tokens.includes('highp'),
    extensions: [...vertex.extensions, ...fragment.extensions]
      .flatMap((line) => /GL_(\w+)/.exec(line)?.[1] ?? [])
      .filter((name) => !tested.has(name)),
  };
}

/** Null for a source that is too broken to read, and so runs on no device. */
export const shaderNeeds: (link: Link) => ShaderNeeds | null = bySources((link) => {
  try {
    return readNeeds(link);
  } catch {
    return null;
  }
});
