import type { Link } from '../../capture/model.ts';
import { identityOf, linkName } from '../program-names.ts';
import { type Fingerprint, fingerprintOf, likeness } from './likeness.ts';
import { type ProgramCode, STAGES } from './program-code.ts';
import { MIN_FAMILY_LIKENESS } from './thresholds.ts';
import type { Family } from './variant.ts';

const UNIFORMS_IN_NAME = 2;
/** three.js declares these in every custom shader. */
const THREE_UNIFORMS = /^(viewMatrix|cameraPosition|isOrthographic|toneMappingExposure)$/;

/** Its last uniforms are the author's own: an engine's come before them. */
function describeUnnamed(link: Link, { fragment }: ProgramCode): string {
  const uniforms = fragment
    .flatMap(({ text }) => /\buniform (?:\w+ ){1,2}(\w{1,30})/.exec(text)?.[1] ?? [])
    .filter((name) => !THREE_UNIFORMS.test(name))
    .slice(-UNIFORMS_IN_NAME);
  const { family } = identityOf(link);
  if (uniforms.length > 0) return `${family || 'Unnamed'} with ${uniforms.join(', ')}`;
  return family ? `${family} ${link.program.number}` : `Like ${linkName(link)}`;
}

/** Sorts programs into families: by the name that they declare, or failing that by their code. */
export class Families {
  readonly all: Family[] = [];
  readonly #named = new Map<string, Family>();
  readonly #unnamed: { family: Family; declared: string; fingerprint: Fingerprint }[] = [];

  place(link: Link, code: ProgramCode): Family {
    const { family: declared, isCatchAll } = identityOf(link);
    if (!isCatchAll && !this.#named.has(declared)) this.#named.set(declared, this.#add(declared, false));
    const family = this.#named.get(declared) ?? this.#placeByCode(link, code, declared);
    for (const stage of STAGES) {
      for (const { gates } of code[stage]) for (const gate of gates) family.gates.add(gate);
    }
    return family;
  }

  #placeByCode(link: Link, code: ProgramCode, declared: string): Family {
    const fingerprint = fingerprintOf(code);
    let best = { family: undefined as Family | undefined, likeness: MIN_FAMILY_LIKENESS };
    for (const known of this.#unnamed) {
      const score = known.declared === declared ? likeness(known.fingerprint, fingerprint) : 0;
      if (score > best.likeness) best = { family: known.family, likeness: score };
    }
    if (best.family) return best.family;
    const name = describeUnnamed(link, code);
    const isTaken = this.all.some((other) => other.name === name);
    const family = this.#add(isTaken ? `${name} #${link.program.number}` : name, true);
    this.#unnamed.push({ family, declared, fingerprint });
    return family;
  }

  #add(name: string, isInferred: boolean): Family {
    const family = { index: this.all.length, name, isInferred, variants: [], gates: new Set<string>() };
    this.all.push(family);
    return family;
  }
}
