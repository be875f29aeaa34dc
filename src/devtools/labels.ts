/** Words that only the panel needs. */
import { fileName } from '../analysis/call-site.ts';
import type { Basis } from '../analysis/hitch.ts';
import { programName } from '../analysis/program-names.ts';
import type { Program, Texture } from '../capture/model.ts';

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
  return name === `Program ${program.number}` ? name : `${name} #${program.number}`;
}

export function textureLabel({ index, width, height, url }: Texture): string {
  const file = url && !url.startsWith('data:') ? `, ${fileName(url)}` : '';
  return `Texture ${index + 1}${width > 0 ? ` (${width} × ${height}${file})` : ''}`;
}
