/** Whose script made a frame long, where that can be told: the warm-up's, or an engine's as it prepares programs. */
import type { Frame, Link, RecordedDocument } from '../capture/model.ts';
import { between } from '../capture/timeline.ts';
import { engineOf } from './engines.ts';
import { linkEvidence } from './evidence.ts';
import type { Evidence } from './hitch.ts';
import { largest, sum } from './statistics.ts';

// The most that an engine plausibly spends on putting a program's text together and looking up its uniforms.
// Script beyond that is something else, which a link only happened to be beside.
const PREPARING_MS_PER_PROGRAM = 10;
const PREPARING_MS_PER_CHAR = 5e-4;

function sourceChars({ vertexSource, fragmentSource }: Link): number {
  return vertexSource.length + fragmentSource.length;
}

/** `scriptMs` is the frame's script time beyond the usual, outside WebGL calls. */
export function scriptEvidence(
  document: RecordedDocument,
  frame: Frame,
  scriptMs: number,
): Evidence | undefined {
  const endMs = frame.startMs + frame.intervalMs;
  const slices = between(document.warmupNotes, frame.startMs, endMs).filter(({ step }) => step === 'slice');
  if (sum(slices, ({ durationMs }) => durationMs) > scriptMs / 2)
    return { cause: 'script', basis: 'measured', how: 'warming', atMs: frame.startMs };

  const links = between(document.links, frame.startMs, endMs);
  const main = largest(links, sourceChars);
  const atMostMs = sum(links, (link) => PREPARING_MS_PER_PROGRAM + sourceChars(link) * PREPARING_MS_PER_CHAR);
  if (!main || scriptMs > atMostMs || engineOf(main.program.context) === 'raw') return undefined;
  const calls = new Set(links.map(({ program }) => program)).size;
  return { ...linkEvidence(main), cause: 'script', how: 'preparing', calls };
}
