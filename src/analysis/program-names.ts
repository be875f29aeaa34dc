import type { Link, Program } from '../capture/model.ts';
import { bySources } from './shaders/by-sources.ts';
import { purposeOf } from './shaders/purposes.ts';

const MAX_NAME_CHARS = 80;
/** What Babylon.js, Phaser, luma.gl and PixiJS add to tell the two stages apart. PixiJS also numbers repeats. */
const STAGE_AFFIXES = /^(vertex|fragment):|__(VERTEX|FRAGMENT)$|-(vertex|fragment)(-\d+|-shader)?$/g;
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
/** What three.js's `ShaderPass` calls a shader that has no name. */
const UNNAMED_PASS = /^unspecified$/;

const UNIFORMS_IN_NAME = 2;
/** A minifier's names are shorter. */
const UNIFORM_NAME = /\buniform\s+(?:\w+\s+){1,2}(\w{3,30})\s*[;,[]/g;
/** three.js declares these in every custom shader, and Cesium its own wherever they are used. */
const ENGINE_UNIFORMS = /^(viewMatrix|cameraPosition|isOrthographic|toneMappingExposure|czm_\w+)$/;

export interface ShaderIdentity {
  /** Empty where the source names nothing. */
  name: string;
  /** What its variants have in common: the material type, or the name without its options. */
  family: string;
  /** `family` is shared by unrelated shaders, so only their code can tell which belong together. */
  isCatchAll: boolean;
  /** A few of its uniforms, by which its author may know it where the name says nothing. Otherwise empty. */
  uniforms: string;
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

/** The last are the author's own: an engine's come before them. */
const lastUniforms = bySources(({ fragmentSource }): string => {
  const code = fragmentSource.replace(/\/\/.*/g, '');
  const names = new Set(Array.from(code.matchAll(UNIFORM_NAME), ([, name]) => name!));
  return [...names]
    .filter((name) => !ENGINE_UNIFORMS.test(name))
    .slice(-UNIFORMS_IN_NAME)
    .join(', ');
});

const namesIn = bySources((link) => ({
  defined: definedText(link, /#define[ \t]+SHADER_NAME[ \t]+(\S.*)/),
  definedType: definedText(link, /#define[ \t]+SHADER_TYPE[ \t]+(\S.*)/),
  purpose: purposeOf(link),
}));

function readIdentity(link: Link): ShaderIdentity {
  const { defined, definedType, purpose } = namesIn(link);
  const given = link.label.slice(0, MAX_NAME_CHARS) || purpose || tidy(defined).replace(UNNAMED_PASS, '');
  const babylonClass = defined.startsWith('fragment:') ? BABYLON_CLASSES.get(tidy(defined)) : undefined;
  const type = babylonClass ?? tidy(definedType);
  // Phaser appends a program's options to its name.
  const family = CATCH_ALL_NAMES.test(type) && given ? given.split('__')[0]! : type;
  const [main, aside] = babylonClass && !link.label ? [type, given] : [given, type];
  const name = main && aside && main !== aside ? `${main} (${aside})` : main || aside;
  const isCatchAll = CATCH_ALL_NAMES.test(family);
  return { name, family, isCatchAll, uniforms: isCatchAll ? lastUniforms(link) : '' };
}

export function identityOf(link: Link): ShaderIdentity {
  if (!identities.has(link)) identities.set(link, readIdentity(link));
  return identities.get(link)!;
}

/** The name that its author would recognise, or its number and some uniforms where it has none. */
export function linkName(link: Link): string {
  const { name, uniforms } = identityOf(link);
  return (name || `Program ${link.program.number}`) + (uniforms && ` (${uniforms})`);
}

export function programName({ links: [link], number }: Program): string {
  return link ? linkName(link) : `Program ${number}`;
}
