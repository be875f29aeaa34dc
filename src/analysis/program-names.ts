import type { Link, Program } from '../capture/model.ts';

const MAX_NAME_CHARS = 80;
/** What Babylon.js, Phaser and PixiJS add to tell the two stages apart. PixiJS also numbers repeats. */
const STAGE_AFFIXES = /^(vertex|fragment):|__(VERTEX|FRAGMENT)$|-(vertex|fragment)(-\d+)?$/g;
/** Babylon.js names a program for its shader file, which few of its users have seen. */
const BABYLON_CLASSES = new Map([
  ['default', 'StandardMaterial'],
  ['pbr', 'PBRMaterial'],
  ['openpbr', 'OpenPBRMaterial'],
  ['background', 'BackgroundMaterial'],
  ['shadowMap', 'ShadowGenerator'],
  ['particles', 'ParticleSystem'],
  ['sprites', 'SpriteManager'],
]);
/** Engines give these to any custom shader, so they say nothing about its code. */
const CATCH_ALL_NAMES = /^((Raw)?ShaderMaterial|pixi-program|custom|)$/;

export interface ShaderIdentity {
  /** Empty where the source names nothing. */
  name: string;
  /** What its variants have in common: the material type, or the name without its options. */
  family: string;
  /** `family` is shared by unrelated shaders, so only their code can tell which belong together. */
  isCatchAll: boolean;
}

const identities = new WeakMap<Link, ShaderIdentity>();

function definedText(link: Link, define: RegExp): string {
  return ((define.exec(link.fragmentSource) ?? define.exec(link.vertexSource))?.[1] ?? '').trim();
}

function tidy(name: string): string {
  return name
    .slice(0, 2 * MAX_NAME_CHARS)
    .replace(STAGE_AFFIXES, '')
    .slice(0, MAX_NAME_CHARS);
}

function readIdentity(link: Link): ShaderIdentity {
  const defined = definedText(link, /#define[ \t]+SHADER_NAME[ \t]+(\S.*)/);
  const given = link.label.slice(0, MAX_NAME_CHARS) || tidy(defined);
  const babylonClass = defined.startsWith('fragment:') ? BABYLON_CLASSES.get(tidy(defined)) : undefined;
  const type = babylonClass ?? tidy(definedText(link, /#define[ \t]+SHADER_TYPE[ \t]+(\S.*)/));
  // Phaser appends a program's options to its name.
  const family = CATCH_ALL_NAMES.test(type) && given ? given.split('__')[0]! : type;
  const [main, aside] = babylonClass && !link.label ? [type, given] : [given, type];
  const name = main && aside && main !== aside ? `${main} (${aside})` : main || aside;
  return { name, family, isCatchAll: CATCH_ALL_NAMES.test(family) };
}

export function identityOf(link: Link): ShaderIdentity {
  if (!identities.has(link)) identities.set(link, readIdentity(link));
  return identities.get(link)!;
}

/** The name that its author would recognise, or its number where it has none. */
export function linkName(link: Link): string {
  return identityOf(link).name || `Program ${link.program.number}`;
}

export function programName({ links: [link], number }: Program): string {
  return link ? linkName(link) : `Program ${number}`;
}
