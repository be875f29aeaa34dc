/** Which of a frame's textures break its batches, and which of those can't go in an atlas. */
import { formatName } from '../../capture/formats.ts';
import type { Inspection, SampledArea, TextureBinding } from '../../capture/inspection.ts';
import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { TextureSlots } from '../batching/texture-slots.ts';
import { rankGroups } from '../statistics.ts';
import { fitsPage, type PackOptions } from './pack.ts';

const CLAMP_TO_EDGE = 0x812f;
/** Formats whose texels a PNG can hold. */
const PICTURE_FORMAT =
  /^(?:S?RGBA?[48]?|SRGB8?_ALPHA8?|RGB5_A1|RGB565|R8|RG8|ALPHA|LUMINANCE\w*)(?: \d{3,4})?$/;

export const LEFT_OUT_REASONS = {
  unread: 'Bound, but no draw of this frame reads it',
  renderTarget: 'A render target: the page draws into it',
  notFlat: 'A cube map, an array or a 3D texture',
  unknownSize: 'Made before recording began, so its size is unknown. Reload to include it',
  changing: 'Uploaded again in every frame',
  data: 'Holds numbers or depths rather than a picture',
  repeats: 'Repeats, which in an atlas would show its neighbours',
  mayRepeat: 'Set to repeat, and not measured to stay within its edges',
  tooLarge: 'With its padding, it exceeds a page',
  format: 'Its format differs from that of the atlas',
  filter: 'Its filtering differs from that of the atlas',
  alone: 'No other texture can share a page with it',
} as const;

export type LeftOutReason = keyof typeof LEFT_OUT_REASONS;

export interface AtlasOptions extends PackOptions {
  /** The user knows that no texture tiles, or that it does no harm. */
  ignoresWrap?: boolean;
}

export interface Candidates {
  /** In order of first use. */
  textures: Texture[];
  leftOut: Map<Texture, LeftOutReason>;
}

type Bindings = readonly TextureBinding[];

function getOrAdd<Key, Value>(map: Map<Key, Set<Value>>, key: Key): Set<Value> {
  return map.get(key) ?? map.set(key, new Set()).get(key)!;
}

/** Engines that batch many textures number their samplers, and any of those may take any texture. */
function samplerRole({ name }: TextureBinding): string {
  return name.replace(/\[?\d+\]?$/, '');
}

/** The textures that take turns in one of a program's samplers, each with every way that it is bound. */
function batchBreakers(inspection: Inspection): Map<Texture, Set<TextureBinding>> {
  const { batcherOf } = new TextureSlots(inspection);
  const listsByProgram = new Map<unknown, Set<Bindings>>();
  for (const { program, textures } of inspection.frame.draws)
    getOrAdd(listsByProgram, batcherOf(program)).add(textures);
  const breakers = new Map<Texture, Set<TextureBinding>>();
  for (const lists of listsByProgram.values()) {
    if (lists.size < 2) continue;
    const bindings = [...new Set([...lists].flat())].filter(({ texture }) => texture);
    for (const { items } of rankGroups(bindings, samplerRole, () => 0)) {
      if (items.every(({ texture }) => texture === items[0]!.texture)) continue;
      for (const binding of items) getOrAdd(breakers, binding.texture!).add(binding);
    }
  }
  return breakers;
}

/** Videos, and what was written in each of the inspected frames if there are several. */
export function changingTextures({ frames, context }: Inspection): Set<Texture> {
  const [first = [], ...others] = frames.map(
    ({ steps }) => new Set(steps.flatMap((step) => (step.kind === 'textureWrite' ? [step.texture] : []))),
  );
  const rewritten = [...first].filter(
    (texture) => others.length > 0 && others.every((set) => set.has(texture)),
  );
  return new Set([...rewritten, ...context.textures.filter(({ source }) => source === 'video')]);
}

/** Many pages leave the default wrap mode, which repeats, and never use it. */
function repetitionOf(
  bindings: Bindings,
  sampled: SampledArea | undefined,
  { ignoresWrap }: AtlasOptions,
): LeftOutReason | undefined {
  if (ignoresWrap) return undefined;
  const isTiled = sampled?.share ? sampled.isTiled : undefined;
  if (isTiled !== undefined) return isTiled ? 'repeats' : undefined;
  const wraps = bindings.some(({ sampling }) => sampling.slice(2).some((wrap) => wrap !== CLAMP_TO_EDGE));
  return wraps ? 'mayRepeat' : undefined;
}

/** `RGBA` and `RGBA8` are one format. */
function formatKey(texture: Texture): string {
  return formatName(texture).replace(/8/g, '');
}

export function findCandidates(inspection: Inspection, options: AtlasOptions): Candidates {
  const changing = changingTextures(inspection);
  function ownReason(texture: Texture, bindings: Bindings): LeftOutReason | undefined {
    const sampled = inspection.sampled.get(texture);
    if (sampled?.share === 0) return 'unread';
    if (texture.isRenderTarget) return 'renderTarget';
    if (bindings.some(({ target }) => target !== TextureTarget.flat)) return 'notFlat';
    if (texture.width <= 0 || texture.height <= 0) return texture.isPreexisting ? 'unknownSize' : 'unread';
    if (changing.has(texture)) return 'changing';
    if (sampled?.share === null && sampled.isData) return 'data';
    if (!texture.isCompressed && !PICTURE_FORMAT.test(formatName(texture))) return 'data';
    return repetitionOf(bindings, sampled, options) ?? (fitsPage(texture, options) ? undefined : 'tooLarge');
  }

  const leftOut = new Map<Texture, LeftOutReason>();
  const suitable: { texture: Texture; format: string; filter: string }[] = [];
  for (const [texture, bindingSet] of batchBreakers(inspection)) {
    const bindings = [...bindingSet];
    const reason = ownReason(texture, bindings);
    const filter = [...new Set(bindings.map(({ sampling }) => sampling.slice(0, 2).join()))].sort().join(' ');
    if (reason) leftOut.set(texture, reason);
    else suitable.push({ texture, format: formatKey(texture), filter });
  }

  const commonest =
    rankGroups(
      suitable,
      ({ format, filter }) => `${format} ${filter}`,
      () => 1,
    )[0]?.items ?? [];
  for (const { texture, format, filter } of suitable) {
    if (commonest.length < 2) leftOut.set(texture, 'alone');
    else if (format !== commonest[0]!.format) leftOut.set(texture, 'format');
    else if (filter !== commonest[0]!.filter) leftOut.set(texture, 'filter');
  }
  return { textures: commonest.length < 2 ? [] : commonest.map(({ texture }) => texture), leftOut };
}
