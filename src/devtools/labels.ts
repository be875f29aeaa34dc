/** Words that only the panel needs. */
import type { Basis } from '../analysis/hitch.ts';
import { programName } from '../analysis/program-names.ts';
import { textureName, textureSize } from '../analysis/textures/names.ts';
import type { Program, Texture } from '../capture/model.ts';
import { BLANK_PNG } from '../capture/sharing.ts';
import type { Picture } from '../capture/texture.ts';

export const BASIS_MEANINGS: Record<Basis, string> = {
  measured: 'A clock or a GPU timer was on the cause',
  inferred: 'It fits what was recorded, but no clock was on it',
};

export function formatSeconds(timeMs: number, digits = 1): string {
  return `${(timeMs / 1000).toFixed(digits)} s`;
}

/** With its number, since the variants of a material share a name. */
export function programLabel(program: Program): string {
  const name = programName(program);
  return name.startsWith(`Program ${program.number}`) ? name : `${name} #${program.number}`;
}

export function textureLabel(texture: Texture): string {
  return `${textureName(texture)}${texture.width > 0 ? ` (${textureSize(texture)})` : ''}`;
}

export function formatDate(epochMs: number): string {
  return new Date(epochMs).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
}

/** Its measurements are there, but the capture was saved without pictures. */
export function isLeftOut({ png }: Picture): boolean {
  return png === BLANK_PNG;
}
