/** Marks a report's hitches against the truth that test/pages/planted logs. */

export type PlantedCause = 'compile' | 'upload' | 'sync' | 'resize' | 'script' | 'gpu';

/** On the page's `performance.now()` clock. */
export interface Span {
  startMs: number;
  endMs: number;
}

/** An entry of `window.planted`. Its span is the window in which its effect may land. */
export interface Plant extends Span {
  kind: string;
  /** Null for pauses and harmless events. */
  cause: PlantedCause | null;
  /** The program to blame, when the cause is `compile`. */
  program?: string;
  /** The longest interval between the page's frame callbacks in the window, leaving out a pause. */
  worstFrameMs: number;
  /** The answer that the plant's cheap event tempts a matcher to give. */
  decoy?: { cause: PlantedCause; program?: string };
  /** The time in which the page had no frame on request. */
  paused?: Span;
}

/** The part of the JSON report's `hitches[]` that is marked. */
export interface ReportedHitch {
  startMs: number;
  durationMs: number;
  cause: string;
  /** Most responsible first. */
  programs: readonly string[];
}

export interface Mistake {
  plant: Plant;
  /** The hitch that was marked; null if none was reported. */
  hitch: ReportedHitch | null;
  /** One line for a log or a failed assertion. */
  summary: string;
}

export interface PlantedScore {
  /** Plants with a cause that stalled the page enough to be marked. */
  counted: number;
  right: number;
  wrong: Mistake[];
  /** How many plants with a cause were not counted, by kind. */
  tooWeak: Record<string, number>;
  pauses: number;
  pausesCalledHitches: Mistake[];
  harmless: number;
  harmlessBlamed: Mistake[];
}

/** A hitch at 60 Hz starts at 50 ms; the margin keeps borderline frames out of the score. */
const MIN_STALL_MS = 60;
/** The page and the recorder read the clock at slightly different moments. */
const CLOCK_SLACK_MS = 1;

export function scorePlanted(planted: readonly Plant[], hitches: readonly ReportedHitch[]): PlantedScore {
  const longestFirst = hitches.toSorted((a, b) => b.durationMs - a.durationMs);
  const hitchesIn = (span: Span): ReportedHitch[] =>
    longestFirst.filter((hitch) => overlapMs(hitch, span) > CLOCK_SLACK_MS);
  const score: PlantedScore = {
    counted: 0,
    right: 0,
    wrong: [],
    tooWeak: {},
    pauses: 0,
    pausesCalledHitches: [],
    harmless: 0,
    harmlessBlamed: [],
  };

  for (const plant of planted) {
    if (plant.paused) {
      score.pauses++;
      const [hitch] = hitchesIn(plant.paused);
      if (hitch) score.pausesCalledHitches.push(mistake(plant, hitch));
    } else if (plant.cause === null) {
      score.harmless++;
      // An unrelated spike may fall here. Reporting it is right; blaming the decoy is not.
      const hitch = hitchesIn(plant).find((candidate) => plant.decoy && blames(candidate, plant.decoy));
      if (hitch) score.harmlessBlamed.push(mistake(plant, hitch));
    } else if (plant.worstFrameMs <= MIN_STALL_MS) {
      score.tooWeak[plant.kind] = (score.tooWeak[plant.kind] ?? 0) + 1;
    } else {
      score.counted++;
      const [hitch = null] = hitchesIn(plant);
      if (hitch && blames(hitch, plant)) score.right++;
      else score.wrong.push(mistake(plant, hitch));
    }
  }
  return score;
}

function overlapMs(hitch: ReportedHitch, span: Span): number {
  return Math.min(hitch.startMs + hitch.durationMs, span.endMs) - Math.max(hitch.startMs, span.startMs);
}

function blames(hitch: ReportedHitch, answer: Pick<Plant, 'cause' | 'program'>): boolean {
  return hitch.cause === answer.cause && (answer.cause !== 'compile' || hitch.programs[0] === answer.program);
}

function mistake(plant: Plant, hitch: ReportedHitch | null): Mistake {
  const expected = [plant.cause ?? 'no hitch', plant.program].filter(Boolean).join(' ');
  const reported = hitch
    ? `${hitch.cause} [${hitch.programs.join(', ')}], ${Math.round(hitch.durationMs)} ms from ${Math.round(hitch.startMs)}`
    : 'no hitch';
  const where = `${Math.round(plant.startMs)} to ${Math.round(plant.endMs)} ms, worst frame ${Math.round(plant.worstFrameMs)} ms`;
  return { plant, hitch, summary: `${plant.kind} (${where}): expected ${expected}, got ${reported}` };
}
