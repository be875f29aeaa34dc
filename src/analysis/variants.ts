import type { Link, Program } from '../capture/model.ts';
import { identityOf } from './program-names.ts';
import { largest } from './statistics.ts';

/** Comparing with more would make a family of thousands quadratic, and the nearest is nearly always recent. */
const SIBLINGS_COMPARED = 64;

const DEFINE = /^[ \t]*#define[ \t]+(\w+)(?:[ \t]+(.*?))?[ \t\r]*$/gm;
/** three.js writes light counts into the text, as the lengths of uniform arrays. */
const UNIFORM_ARRAY = /\buniform\s+(?:\w+\s+){1,2}(\w+)\s*\[\s*(\d+)\s*\]/g;

type Options = Map<string, string>;

const optionsByLink = new WeakMap<Link, Options>();

function optionsOf(link: Link): Options {
  let options = optionsByLink.get(link);
  if (options) return options;
  options = new Map();
  for (const source of [link.vertexSource, link.fragmentSource]) {
    for (const [, name = '', value = ''] of source.matchAll(DEFINE)) {
      if (name !== 'SHADER_NAME' && !options.has(name)) options.set(name, value);
    }
    for (const [, name = '', length = ''] of source.matchAll(UNIFORM_ARRAY)) {
      options.set(
        name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
        length,
      );
    }
  }
  optionsByLink.set(link, options);
  return options;
}

function differences(from: Link, to: Link): string[] {
  const [before, after] = [optionsOf(from), optionsOf(to)];
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    if (was === is) return [];
    if (was === undefined || is === undefined) return `${name} ${was === undefined ? 'added' : 'removed'}`;
    return `${name} ${was || 'defined'} → ${is || 'defined'}`;
  });
  if (changes.length > 0) return changes;
  const isSame = from.vertexSource === to.vertexSource && from.fragmentSource === to.fragmentSource;
  return [isSame ? 'nothing: the same source again' : 'its text, though no define'];
}

/** What sets a program apart from the most alike earlier one of its family. Empty if there is none. */
export function differsBy({ links: [link], context, number }: Program): string[] {
  const family = link && identityOf(link).family;
  if (!link || !family) return [];
  const siblings = context.programs
    .slice(0, number - 1)
    .flatMap(({ links: [earlier] }) => (earlier && identityOf(earlier).family === family ? earlier : []))
    .slice(-SIBLINGS_COMPARED);
  const candidates = siblings.map((sibling) => ({ sibling, changes: differences(sibling, link) }));
  const nearest = largest(candidates, ({ sibling, changes }) =>
    sibling.fragmentSource === link.fragmentSource && sibling.vertexSource === link.vertexSource
      ? 0
      : -changes.length,
  );
  return nearest?.changes ?? [];
}
