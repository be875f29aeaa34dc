/**
 * What a capture uses that a device profile lacks. It compares what the page did here: an engine that reads a
 * limit may do otherwise there, and only forcing the profile shows that.
 */
import type { SignalName } from '../../capture/device.ts';
import { formatName } from '../../capture/formats.ts';
import type { Context, Program, Texture } from '../../capture/model.ts';
import { TextureTarget } from '../../capture/texture.ts';
import { type DeviceProfile, forcedLimit, type LimitName, offersExtension } from '../../tiers/profiles.ts';
import type { Basis } from '../hitch.ts';
import type { Steps } from '../steps.ts';
import { textureSize } from '../textures/names.ts';
import { API_NAMES, counted } from '../wording.ts';
import { extensionUse } from './extension-use.ts';
import { type ShaderNeeds, shaderNeeds } from './shader-needs.ts';

/** `amount` is how much of the limit it takes, in words; or empty. */
export type GapSubject = ({ texture: Texture } | { program: Program }) & { amount: string };

export interface Gap {
  /** `webgl`, `highp`, `unused-extensions`, or the name of a limit or an extension. */
  id: string;
  title: string;
  /** What happens on that device, and what to do. Code is between backticks. */
  advice: string;
  /** False where nothing was seen to depend on what is missing. */
  isBreaking: boolean;
  /** The page read this limit, so it may adapt by itself. */
  wasChecked: boolean;
  basis: Basis;
  /** Worst first. */
  subjects: GapSubject[];
}

type Measure<Item> = (item: Item) => number;

const sideOf =
  (...targets: number[]): Measure<Texture> =>
  ({ target, width, height, layers }) =>
    targets.includes(target) ? Math.max(width, height, target === TextureTarget.volume ? layers : 0) : 0;

const SHRINK = 'It would stay black. Ship a smaller one for such devices, or split it.';
const TARGET = 'Nothing could be drawn into it. Cap it at the limit.';
const FEWER_MAPS =
  'The program would not link, so its objects would vanish. Use fewer maps or shadow-casting lights, or pack maps together.';

const TEXTURE_LIMITS: [LimitName, Measure<Texture>, noun: string, unit: string, advice: string][] = [
  ['MAX_TEXTURE_SIZE', sideOf(TextureTarget.flat, TextureTarget.array), 'texture', 'px', SHRINK],
  ['MAX_CUBE_MAP_TEXTURE_SIZE', sideOf(TextureTarget.cube), 'cube map', 'px', SHRINK],
  ['MAX_3D_TEXTURE_SIZE', sideOf(TextureTarget.volume), '3D texture', 'px', SHRINK],
  ['MAX_RENDERBUFFER_SIZE', sideOf(TextureTarget.renderbuffer), 'renderbuffer', 'px', TARGET],
  [
    'MAX_ARRAY_TEXTURE_LAYERS',
    ({ target, layers }) => (target === TextureTarget.array ? layers : 0),
    'texture array',
    'layers',
    SHRINK,
  ],
  ['MAX_SAMPLES', ({ samples }) => samples, 'renderbuffer', 'samples', TARGET],
];

const inSource =
  (measure: Measure<ShaderNeeds>): Measure<Program> =>
  ({ links }) =>
    links.reduce((most, link) => {
      const needs = shaderNeeds(link);
      return Math.max(most, needs ? measure(needs) : 0);
    }, 0);

/** The highest place in use counts, since each must be below the limit. */
const inPipelines =
  (placesOf: (state: Program['pipelines'][number]['state']) => number[]): Measure<Program> =>
  ({ pipelines }) =>
    pipelines.reduce((most, { state }) => Math.max(most, ...placesOf(state).map((place) => place + 1)), 0);

const COLOR_ATTACHMENT0 = 0x8ce0;
const DEPTH_ATTACHMENT = 0x8d00;

const PROGRAM_LIMITS: [LimitName, Measure<Program>, Basis, unit: string, advice: string][] = [
  [
    'MAX_TEXTURE_IMAGE_UNITS',
    inSource((needs) => needs.fragmentUnits),
    'inferred',
    'texture units',
    FEWER_MAPS,
  ],
  [
    'MAX_VERTEX_TEXTURE_IMAGE_UNITS',
    inSource((needs) => needs.vertexUnits),
    'inferred',
    'vertex texture units',
    'The program would not link. Skinning, morph targets and displacement maps read textures there: give them a fallback.',
  ],
  [
    'MAX_COMBINED_TEXTURE_IMAGE_UNITS',
    // With one stage alone, that stage's own limit has said it.
    inSource(({ vertexUnits, fragmentUnits }) =>
      vertexUnits && fragmentUnits ? vertexUnits + fragmentUnits : 0,
    ),
    'inferred',
    'texture units in all',
    FEWER_MAPS,
  ],
  [
    'MAX_VERTEX_ATTRIBS',
    inPipelines(({ layout }) => layout.map(([index]) => index!)),
    'measured',
    'vertex attributes',
    'Its meshes would not be drawn. Drop the attributes that it doesn’t need, or pack small ones together.',
  ],
  [
    'MAX_COLOR_ATTACHMENTS',
    inPipelines(({ target }) =>
      target.flatMap(([point]) => (point! < DEPTH_ATTACHMENT ? point! - COLOR_ATTACHMENT0 : [])),
    ),
    'measured',
    'colour attachments',
    'Its render target could not be made. Draw into fewer textures at once.',
  ],
];

function over<Item>(items: readonly Item[], measure: Measure<Item>, limit: number): [Item, number][] {
  if (limit === Infinity) return [];
  return items
    .map((item): [Item, number] => [item, measure(item)])
    .filter(([, amount]) => amount > limit)
    .sort(([, a], [, b]) => b - a);
}

function extensionGaps(context: Context, profile: DeviceProfile): Gap[] {
  const common = { wasChecked: false, basis: 'inferred' } as const;
  const gaps = context.extensions
    .filter((name) => !offersExtension(profile, name))
    .map((name): Gap => {
      const { textures, programs } = extensionUse(context, name);
      const subjects = [
        ...textures.map((texture) => ({ texture, amount: formatName(texture) })),
        ...programs.map((program) => ({ program, amount: '' })),
      ];
      const advice =
        '`getExtension` gives null there. Check for that, and have another format or path ready.';
      return { ...common, id: name, title: `No ${name}`, advice, isBreaking: subjects.length > 0, subjects };
    });
  const unused = gaps.filter(({ isBreaking }) => !isBreaking).map(({ id }) => `\`${id}\``);
  const rest: Gap = {
    ...common,
    id: 'unused-extensions',
    title: `${counted(unused.length, 'enabled extension')} missing, with no use seen`,
    advice: `Engines enable whatever is on offer, so this may be harmless: ${unused.join(', ')}.`,
    isBreaking: false,
    subjects: [],
  };
  return [...gaps.filter(({ isBreaking }) => isBreaking), ...(unused.length > 0 ? [rest] : [])];
}

function apiGap({ api }: Context, { webgl }: DeviceProfile): Gap {
  const fallback = webgl === 0 ? 'Canvas 2D or a still picture' : 'WebGL 1 or Canvas 2D';
  return {
    id: 'webgl',
    title: `No ${webgl === 0 ? 'WebGL' : API_NAMES[api]}`,
    advice: `\`getContext('${api}')\` gives null there. Fall back to ${fallback}, or tell the user why nothing shows.`,
    isBreaking: true,
    wasChecked: false,
    basis: 'measured',
    subjects: [],
  };
}

/** It pauses at each program that it reads. */
export function* profileGaps(context: Context, profile: DeviceProfile): Steps<Gap[]> {
  const { textures, programs, document } = context;
  if (context.api === '2d') return [];
  if (profile.webgl === 0) return [apiGap(context, profile)];
  const api = profile.webgl === 1 ? 'webgl' : context.api;
  if (profile.limits ?? profile.precision ?? profile.onlyExtensions ?? profile.missingExtensions) {
    for (const link of context.links) yield void shaderNeeds(link);
  }

  const gaps = api === context.api ? [] : [apiGap(context, profile)];
  const add = (
    id: string,
    signal: SignalName,
    basis: Basis,
    title: string,
    advice: string,
    subjects: GapSubject[],
  ): void => {
    const wasChecked = document.device.reads.has(signal);
    if (subjects.length > 0) gaps.push({ id, title, advice, isBreaking: true, wasChecked, basis, subjects });
  };
  for (const [name, measure, noun, unit, advice] of TEXTURE_LIMITS) {
    const limit = forcedLimit(profile.limits, name, api);
    const subjects = over(textures, measure, limit).map(([texture, amount]) => ({
      texture,
      amount: unit === 'px' ? textureSize(texture) : `${amount} ${unit}`,
    }));
    add(name, name, 'measured', `${counted(subjects.length, noun)} over ${limit} ${unit}`, advice, subjects);
  }
  for (const [name, measure, basis, unit, advice] of PROGRAM_LIMITS) {
    const limit = forcedLimit(profile.limits, name, api);
    const subjects = over(programs, measure, limit).map(([program, amount]) => ({
      program,
      amount: `uses ${amount}`,
    }));
    add(
      name,
      name,
      basis,
      `${counted(subjects.length, 'program')} with more than ${limit} ${unit}`,
      advice,
      subjects,
    );
  }
  if (api === 'webgl' && profile.precision === 'mediump') {
    const subjects = programs
      .filter(({ links }) => links.some((link) => shaderNeeds(link)?.hasUnguardedHighp))
      .map((program) => ({ program, amount: '' }));
    add(
      'highp',
      'precision',
      'measured',
      `${counted(subjects.length, 'program')} with highp in the fragment shader`,
      'The shader would not compile. Set the engine’s precision to `mediump`, or put `highp` under `#ifdef GL_FRAGMENT_PRECISION_HIGH`.',
      subjects,
    );
  }
  return [...gaps, ...extensionGaps(context, profile)];
}
