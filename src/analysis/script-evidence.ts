/** Whose script made a frame long, where that can be told: the warm-up's, or an engine's as it prepares programs. */
import type { Context, Frame, Link, RecordedDocument } from '../capture/model.ts';
import { between, frameIndexAt } from '../capture/timeline.ts';
import { engineOf } from './engines.ts';
import { linkEvidence } from './evidence.ts';
import type { Evidence } from './hitch.ts';
import { BURST_GAP_MS } from './shaders/thresholds.ts';
import { largest, median, sum } from './statistics.ts';

// The most that an engine plausibly spends on putting a program's text together and looking up its uniforms.
// Script beyond that is something else, which a link only happened to be beside.
const PREPARING_MS_PER_PROGRAM = 10;
const PREPARING_MS_PER_CHAR = 5e-4;
/** Fewer pairs of links than this say nothing of the machine, and more add nothing. */
const MIN_PAIRS = 3;
const MAX_PAIRS = 32;
/** A new kind of material runs code that is still cold, which those built in a row mostly don't. */
const COLD_CODE_FACTOR = 2;

function sourceChars({ vertexSource, fragmentSource }: Link): number {
  return vertexSource.length + fragmentSource.length;
}

function allowanceMs(link: Link): number {
  return PREPARING_MS_PER_PROGRAM + sourceChars(link) * PREPARING_MS_PER_CHAR;
}

/**
 * At least 1. Between two links in a row an engine does little but prepare the second, so its earlier links show
 * how much slower than the allowance it is on this machine.
 */
function slownessBefore({ links, document }: Context, atMs: number): number {
  const earlier = links.slice(0, MAX_PAIRS + 1).filter((link) => link.atMs < atMs);
  const ratios = earlier.slice(1).flatMap((link, at) => {
    const fromMs = earlier[at]!.atMs;
    const gapMs =
      link.atMs - fromMs - sum(between(document.calls, fromMs, link.atMs), ({ durationMs }) => durationMs);
    const isInOneFrame = frameIndexAt(document.frames, fromMs) === frameIndexAt(document.frames, link.atMs);
    return isInOneFrame && gapMs < BURST_GAP_MS ? gapMs / allowanceMs(link) : [];
  });
  return ratios.length < MIN_PAIRS ? 1 : Math.max(1, COLD_CODE_FACTOR * median(ratios));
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
  if (!main || engineOf(main.program.context) === 'raw') return undefined;
  if (scriptMs > sum(links, allowanceMs) * slownessBefore(main.program.context, frame.startMs))
    return undefined;
  const calls = new Set(links.map(({ program }) => program)).size;
  return { ...linkEvidence(main), cause: 'script', how: 'preparing', calls };
}
