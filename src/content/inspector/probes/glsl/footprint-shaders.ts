/**
 * Writes the program that draws a page's primitives in texture space.
 *
 * Its vertex shader runs the page's, then the page's fragment shader on that vertex's own varyings, as far as the
 * n-th lookup. That tells which texture the vertex reads and where, and the vertex is sent to that spot in the
 * texture's grid. This is right if every pixel of a primitive reads the same texture, at coordinates that are
 * affine in the varyings. A check pass tests just that: it scatters the primitives over a small cell, runs the
 * fragment code again at their pixels, and flags the textures for which the two disagree. Texels, derivatives and
 * the pixel's position are stood in for by noise that differs between the stages, so coordinates that depend on
 * them are flagged too.
 */
import { type Attribute, RENAMED_PREFIX, type TwinSources } from '../twin.ts';
import { dialectOf } from './dialect.ts';
import { checkMain, coverMain, LOOK, shared, vertexMain } from './footprint-mains.ts';
import { READS, renamed, replaceLookups, standInsFor, withoutPrecisions } from './lookups.ts';
import { preprocess, type Tokens } from '../../../../capture/glsl-preprocessor.ts';
import { slice } from './slice.ts';
import { type Item, parseItems } from './syntax.ts';

export interface Footprints {
  /** The program that covers the grids, then the one that checks. None if no flat texture is looked up. */
  sources: TwinSources[];
  /** The most lookups that a pixel can make. */
  maxLookups: number;
  /** Every name in the vertex shader's functions. */
  vertexNames: ReadonlySet<string>;
  /** The samplers that the fragment shader takes single texels from. */
  fetchedNames: ReadonlySet<string>;
  /** Where the attributes are that the coordinates depend on. A matrix takes several. */
  locations: number[];
  readsSizes: boolean;
}

const QUALIFIERS = new Set(['attribute', 'varying', 'in', 'out', 'flat', 'smooth', 'centroid', 'invariant']);

const hasQualifier = ({ head, body }: Item, ...qualifiers: string[]): boolean =>
  !body && head.at(-2) !== ')' && head.some((token) => qualifiers.includes(token));

function asPlainVariable(item: Item): Item {
  const head = item.head.slice(item.head[0] === 'layout' ? item.head.indexOf(')') + 1 : 0);
  return { ...item, head: head.filter((token) => !QUALIFIERS.has(token)) };
}

function itemsOf(tokens: Tokens): Item[] {
  // `invariant name;` declares nothing.
  return parseItems(tokens).filter(({ head }) => head[0] !== 'invariant' || head.length > 3);
}

const textOf = (items: Item[], names: ReadonlySet<string>, prefix: string): string =>
  items.map((item) => renamed(item, names, prefix).join(' ')).join('\n');

/** `macros` are those that the page's extensions define. Throws if the shaders are beyond it. */
export function writeFootprintShaders(
  page: { vertex: string; fragment: string },
  attributes: Attribute[],
  macros: Record<string, number>,
): Footprints {
  const dialect = dialectOf(page.vertex);
  const predefined = {
    ...macros,
    GL_ES: 1,
    GL_FRAGMENT_PRECISION_HIGH: 1,
    __VERSION__: dialect.header ? 300 : 100,
  };
  const pageTokens = withoutPrecisions(preprocess(page.fragment, predefined).tokens);
  const { tokens: fragmentTokens, fetchedNames } = replaceLookups(pageTokens);
  const fragment = slice(itemsOf(fragmentTokens), [], READS);
  const varyings = fragment.items.filter((item) => hasQualifier(item, 'varying', 'in'));
  const code = fragment.items
    .filter((item) => !varyings.includes(item))
    .map((item) => (hasQualifier(item, 'out') ? asPlainVariable(item) : item));
  const used = new Set(code.flatMap(({ head, body = [] }) => [...head, ...body]));
  const fragmentCode = `${standInsFor(used)}\n${textOf(code, new Set(code.flatMap(({ names }) => names).filter((name) => name !== 'uniform')), RENAMED_PREFIX)}${LOOK}`;

  const { tokens, extensions } = preprocess(page.vertex, predefined);
  const vertexItems = itemsOf(tokens.filter((token, at) => token !== 'invariant' || tokens[at + 2] === ';'));
  const vertexNames = new Set(vertexItems.flatMap(({ body = [] }) => body));
  const footprints = {
    fetchedNames,
    maxLookups: fragment.maxCalls,
    vertexNames,
    readsSizes: used.has('hs_sizeOf'),
  };
  if (fragment.maxCalls === 0) return { ...footprints, sources: [], locations: [] };
  const vertex = slice(
    vertexItems,
    varyings.flatMap(({ names }) => names),
  ).items.map((item) => (hasQualifier(item, 'attribute', 'in') ? asPlainVariable(item) : item));
  const needed = new Set(vertex.flatMap(({ names }) => names));
  const samplerTypes = dialect.header
    ? ['sampler3D', 'sampler2DArray', 'isampler2D', 'usampler2D', 'sampler2DShadow']
    : [];
  const precisions = ['float', 'int', ...samplerTypes].map((type) => `precision highp ${type};`).join(' ');
  const fragmentHeader = dialect.header + precisions + dialect.colorDeclaration;
  const check: TwinSources = {
    vertex: [
      dialect.header + extensions.join('\n'),
      precisions,
      ...attributes.map(({ type }, index) => `${dialect.attribute} ${type} hs_in${index};`),
      textOf(vertex, new Set(['main']), 'hs_'),
      shared(dialect.vertexOut),
      fragmentCode,
      vertexMain(attributes, needed, used, vertexNames.has('gl_VertexID')),
    ].join('\n'),
    fragment: [
      fragmentHeader,
      textOf(varyings, new Set(), '').replaceAll('invariant ', ''),
      shared(dialect.fragmentIn),
      fragmentCode,
      checkMain(dialect),
    ].join('\n'),
    locations: attributes.map(({ location }, index) => [`hs_in${index}`, location]),
  };
  const locations = attributes
    .filter(({ name }) => needed.has(name))
    .flatMap(({ type, location }) =>
      Array.from({ length: Number(/^mat(\d)/.exec(type)?.[1] ?? 1) }, (_, column) => location + column),
    );
  const cover = { ...check, fragment: fragmentHeader + shared(dialect.fragmentIn) + coverMain(dialect) };
  return { ...footprints, sources: [cover, check], locations };
}
