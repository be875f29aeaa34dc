import { isLate } from '../../analysis/loading.ts';
import { programName } from '../../analysis/program-names.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { frameIndexAt } from '../../capture/timeline.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

/** Late programs that made a hitch are in `compile-hitches`. */
export const latePrograms: Rule = {
  id: 'late-programs',
  judge({ context, hitches, thresholds }) {
    const blamed = new Set(
      hitches.flatMap(({ cause, programIndexes }) => (cause === 'compile' ? programIndexes : [])),
    );
    const programs = context.programs.filter(
      (program) => !blamed.has(program.index) && isLate(program, thresholds),
    );
    if (programs.length === 0) return null;
    const { frames } = context.document;
    return {
      severity: 'low',
      title: `${counted(programs.length, 'program')} built during play, with no hitch this time`,
      detail:
        'The browser and the driver cache programs, so a first-time visitor or a slower device may stall where this run did not.',
      evidence: programs.slice(0, MAX_EVIDENCE_LINES).map((program) => {
        const first = program.pipelines[0] ?? program.links[0]!;
        const frameNumber = frames[frameIndexAt(frames, first.atMs)]?.number ?? 1;
        const step = program.pipelines[0] ? 'first drawn' : 'linked';
        return {
          text: `${programName(program)} was ${step} in frame ${formatCount(frameNumber)}`,
          frameNumber,
          programIndex: program.index,
          stackIndex: first.stack?.index,
        };
      }),
      savingMs: null,
      saving: 'unavailable: it depends on the visitor’s caches',
      fix: engineFix('compile', context),
      basis: 'inferred',
    };
  },
};
