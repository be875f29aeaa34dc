import type { Link, Program } from '../capture/model.ts';

const MAX_NAME_CHARS = 80;
/** What Babylon.js, Phaser and PixiJS add to tell the two stages apart. PixiJS also numbers repeats. */
const STAGE_AFFIXES = /^(vertex|fragment):|__(VERTEX|FRAGMENT)$|-(vertex|fragment)(-\d+)?$/g;

export interface ShaderIdentity {
  /** Empty where the source names nothing. */
  name: string;
  /** What its variants have in common: the material type, or the name without its options. */
  family: string;
}

const identities = new WeakMap<Link, ShaderIdentity>();

function definedText(link: Link, define: RegExp): string {
  const text = (define.exec(link.fragmentSource) ?? define.exec(link.vertexSource))?.[1] ?? '';
  return text.trim().replace(STAGE_AFFIXES, '').slice(0, MAX_NAME_CHARS);
}

export function identityOf(link: Link): ShaderIdentity {
  let identity = identities.get(link);
  if (!identity) {
    const type = definedText(link, /#define[ \t]+SHADER_TYPE[ \t]+(\S.*)/);
    const given =
      link.label.slice(0, MAX_NAME_CHARS) || definedText(link, /#define[ \t]+SHADER_NAME[ \t]+(\S.*)/);
    // Phaser appends a program's options to its name.
    const family = type || given.split('__')[0]!;
    identity = { name: given && type && given !== type ? `${given} (${type})` : given || type, family };
    identities.set(link, identity);
  }
  return identity;
}

/** The name that its author would recognise, or its number where it has none. */
export function programName({ links, number }: Program): string {
  return (links[0] && identityOf(links[0]).name) || `Program ${number}`;
}
