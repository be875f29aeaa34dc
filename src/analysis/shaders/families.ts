import type { Link } from '../../capture/model.ts';
import { identityOf, linkName } from '../program-names.ts';
import { type Fingerprint, fingerprintOf, likeness } from './likeness.ts';
import { type ProgramCode, STAGES } from './program-code.ts';
import { MAX_COMPARED, MIN_FAMILY_LIKENESS } from './thresholds.ts';
import type { Family } from './variant.ts';

function describeUnnamed(link: Link): string {
  const { family, uniforms } = identityOf(link);
  if (uniforms) return `${family || 'Unnamed'} with ${uniforms}`;
  return family ? `${family} ${link.program.number}` : `Like ${linkName(link)}`;
}

/** Sorts programs into families: by the name that they declare, or failing that by their code. */
export class Families {
  readonly all: Family[] = [];
  readonly #named = new Map<string, Family>();
  readonly #unnamed: { family: Family; declared: string; fingerprint: Fingerprint }[] = [];
  readonly #names = new Set<string>();
  /** Where each code was last placed, and under which declared name. */
  readonly #placed = new Map<ProgramCode, { declared: string; family: Family }>();

  place(link: Link, code: ProgramCode): Family {
    const { family: declared, isCatchAll } = identityOf(link);
    const placed = this.#placed.get(code);
    if (placed?.declared === declared) return placed.family;
    if (!isCatchAll && !this.#named.has(declared)) this.#named.set(declared, this.#add(declared, false));
    const family = this.#named.get(declared) ?? this.#placeByCode(link, code, declared);
    for (const stage of STAGES) {
      for (const { gates } of code[stage]) for (const gate of gates) family.gates.add(gate);
    }
    this.#placed.set(code, { declared, family });
    return family;
  }

  #placeByCode(link: Link, code: ProgramCode, declared: string): Family {
    const fingerprint = fingerprintOf(code);
    let best = { family: undefined as Family | undefined, likeness: MIN_FAMILY_LIKENESS };
    for (const known of this.#unnamed.slice(-MAX_COMPARED)) {
      const score = known.declared === declared ? likeness(known.fingerprint, fingerprint) : 0;
      if (score > best.likeness) best = { family: known.family, likeness: score };
    }
    if (best.family) return best.family;
    const name = describeUnnamed(link);
    const isTaken = this.#names.has(name);
    const family = this.#add(isTaken ? `${name} #${link.program.number}` : name, true);
    this.#unnamed.push({ family, declared, fingerprint });
    return family;
  }

  #add(name: string, isInferred: boolean): Family {
    const family = { index: this.all.length, name, isInferred, variants: [], gates: new Set<string>() };
    this.all.push(family);
    this.#names.add(name);
    return family;
  }
}
