/** What the rules about textures share. */
import type { Texture } from '../capture/model.ts';
import { TextureTarget } from '../capture/texture.ts';
import type { FindingEvidence, Severity } from './finding.ts';

/** Less is not worth anyone's time, and covers engines' placeholders and look-up tables. */
export const NOTABLE_BYTES = 1e6;
/** A fair part of what a phone gives one page. */
const SEVERE_BYTES = 32e6;

export function memorySeverity(bytes: number): Severity {
  return bytes >= SEVERE_BYTES ? 'medium' : 'low';
}

export function textureEvidence({ index, target, stack }: Texture, text: string): FindingEvidence {
  // Renderbuffers are in a list of their own.
  const textureIndex = target === TextureTarget.renderbuffer ? undefined : index;
  return { text, textureIndex, stackIndex: stack?.index };
}
