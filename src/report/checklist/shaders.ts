import { isAfterLoading } from '../../analysis/loading.ts';
import { isLateVariant, wasWarmed } from '../../analysis/shaders/variant.ts';
import { sum } from '../../analysis/statistics.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { counted } from '../../analysis/wording.ts';
import {
  type Check,
  fail,
  failedBy,
  findingsNamed,
  hasLoaded,
  notApplicable,
  pass,
  someOf,
  STILL_LOADING,
} from './check.ts';

export const shadersPrecompiled: Check = {
  id: 'shaders-precompiled',
  title: 'Shaders are compiled while loading',
  judge(facts) {
    const { contexts, main, thresholds } = facts;
    const variants = contexts.flatMap((context) => variantsOf(context).variants);
    if (variants.length === 0) return notApplicable('No shader program was recorded.');
    const afterLoading = variants.filter((variant) => isLateVariant(variant, thresholds));
    const late = afterLoading.filter((variant) => !wasWarmed(variant));
    if (late.length > 0) {
      const names = someOf([...new Set(late.map(({ name }) => name))]);
      return fail(
        `${counted(late.length, 'program')} of ${variants.length} ${late.length === 1 ? 'was' : 'were'} first linked or drawn after loading: ${names}.`,
        findingsNamed(facts, 'compile-hitches', 'late-programs', 'mass-rebuild', 'duplicate-programs'),
      );
    }
    // A program from loading is built again when it is drawn in a new state.
    const stalled = failedBy(facts, 'compile-hitches');
    if (stalled) return stalled;

    if (!hasLoaded(facts)) return STILL_LOADING;
    const { frames, isAttachedLate } = main.document;
    const playMs = sum(frames, ({ startMs, intervalMs, isSuspended }) =>
      !isSuspended && isAfterLoading(main, startMs, thresholds) ? intervalMs : 0,
    );
    const warmed =
      afterLoading.length > 0 ? `, but for ${afterLoading.length} that a warm-up had prepared` : '';
    const unseen = isAttachedLate ? ' What came before the recording is unknown.' : '';
    return pass(
      `No program was new in the ${(playMs / 1000).toFixed(1)} s recorded after loading${warmed}.${unseen}`,
    );
  },
};
