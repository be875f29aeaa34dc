/** What a program's source asks of a device, once the preprocessor has removed what is switched off. */
import type { Link } from '../../capture/model.ts';
import { preprocess, type Tokens } from '../../capture/glsl-preprocessor.ts';
import { sum } from '../statistics.ts';

export interface ShaderNeeds {
  /** Samplers that are declared and mentioned again. The compiler may find fewer in use. */
  vertexUnits: number;
  fragmentUnits: number;
  /** The fragment shader says `highp` even where `GL_FRAGMENT_PRECISION_HIGH` is undefined. */
  hasUnguardedHighp: boolean;
  /** The names in its `#extension` lines, without `GL_`. */
  extensions: string[];
}

const SAMPLER_TYPE = /^[iu]?sampler(2D|3D|Cube)/;
const PRECISION = /^(low|medium|high)p$/;

/** `uniform [precision] samplerX a, b[4];`. An array's length may be a constant. */
function countSamplers(tokens: Tokens): number {
  const declared: { name: string; count: number }[] = [];
  const lengthOf = (token: string): number =>
    Number(token) ||
    Number(tokens[tokens.findIndex((each, at) => each === token && tokens[at + 1] === '=') + 2]) ||
    1;
  for (let at = 0; (at = tokens.indexOf('uniform', at) + 1) > 0;) {
    if (PRECISION.test(tokens[at] ?? '')) at++;
    if (!SAMPLER_TYPE.test(tokens[at] ?? '')) continue;
    do {
      const name = tokens[++at] ?? '';
      declared.push({ name, count: tokens[at + 1] === '[' ? lengthOf(tokens[at + 2] ?? '') : 1 });
      while (at < tokens.length && tokens[at] !== ',' && tokens[at] !== ';') at++;
    } while (tokens[at] === ',');
  }
  return sum(declared, ({ name, count }) => (tokens.indexOf(name) < tokens.lastIndexOf(name) ? count : 0));
}

function readNeeds({ vertexSource, fragmentSource, program }: Link): ShaderNeeds {
  const predefined = {
    GL_ES: 1,
    __VERSION__: /^\s*#\s*version\s+300/.test(vertexSource) ? 300 : 100,
    ...Object.fromEntries(program.context.extensions.map((name) => [`GL_${name}`, 1])),
  };
  const vertex = preprocess(vertexSource, predefined);
  const fragment = preprocess(fragmentSource, predefined);
  return {
    vertexUnits: countSamplers(vertex.tokens),
    fragmentUnits: countSamplers(fragment.tokens),
    hasUnguardedHighp: fragment.tokens.includes('highp'),
    extensions: [...vertex.extensions, ...fragment.extensions].flatMap(
      (line) => /GL_(\w+)/.exec(line)?.[1] ?? [],
    ),
  };
}

const needsByLink = new WeakMap<Link, ShaderNeeds | null>();

/** Null for a source that is too broken to read, and so runs on no device. */
export function shaderNeeds(link: Link): ShaderNeeds | null {
  if (!needsByLink.has(link)) {
    try {
      needsByLink.set(link, readNeeds(link));
    } catch {
      needsByLink.set(link, null);
    }
  }
  return needsByLink.get(link)!;
}
