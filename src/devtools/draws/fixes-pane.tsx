import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Batching } from '../../analysis/batching/batching.ts';
import type { Opportunity } from '../../analysis/batching/opportunities.ts';
import { MIN_SAVED_DRAWS } from '../../analysis/batching/thresholds.ts';
import { variantSwitches } from '../../analysis/batching/variant-switches.ts';
import {
  capitalised,
  opportunityAction,
  opportunityDetail,
  UNSAFE_DETAIL,
  variantSentence,
} from '../../analysis/batching/words.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { formatCount } from '../../analysis/wording.ts';
import { batchingFix, engineFix } from '../../findings/engine-fixes.ts';
import { useScope } from '../state/scope.ts';
import { type Card, Cards } from './cards.tsx';
import { useDrawsState } from './draws-state.ts';

/** Such as "205 now → 91 after instancing and merging → 1 with an atlas too". */
function summary({ draws, afterJoining, afterAtlas, achievable }: Batching): string {
  if (achievable === draws.length)
    return 'No two draws can join without a change to their programs or state, or to an order that matters. Reasons shows what keeps them apart.';
  const counts = [draws.length, afterJoining, afterAtlas, achievable];
  const words = ['now', 'instanced or merged', 'with an atlas', 'sorted'];
  const steps = counts.flatMap((count, at) =>
    count === counts[at - 1] ? [] : `${formatCount(count)} ${words[at]}`,
  );
  const isSlight = draws.length - achievable < MIN_SAVED_DRAWS;
  return `${steps.join(' → ')}.${isSlight ? ' So few draws cost little, and saving them will hardly show.' : ''}`;
}

export function FixesPane(): JSX.Element {
  const scope = useScope();
  const { context } = scope;
  const { batching } = useDrawsState();
  // Programs are read a few at a time.
  void scope.capture;
  const variants = useMemo(
    () => variantSwitches(batching.programSwitches),
    [variantsOf(context).variants.length],
  );
  const cardOf = (each: Opportunity): Card => ({
    title: capitalised(opportunityAction(each)),
    saved: each.saved,
    detail: opportunityDetail(each),
    fix: batchingFix(each, context),
    draws: each.draws,
    programs: each.program ? [each.program] : [],
    textures: each.textures,
  });
  return (
    <div class="scroller" tabIndex={0}>
      <Cards id="opportunities" items={batching.opportunities} cardOf={cardOf}>
        {[summary(batching), ...batching.limits].join(' ')}
      </Cards>
      <Cards
        id="unsafe"
        title="Not counted: reorders that may change the picture"
        items={batching.unsafeReorders}
        cardOf={(each) => ({ ...cardOf(each), warning: 'unsafe', detail: UNSAFE_DETAIL })}
      />
      <Cards
        id="variants"
        title="Not counted: programs that could be one"
        items={variants}
        cardOf={(each) => ({
          title: `Merge two variants: ${each.difference}`,
          detail: `${variantSentence(each)}. As one program, their draws could join.`,
          fix: engineFix('mergeVariants', context),
          draws: each.draws,
          programs: each.programs,
        })}
      />
    </div>
  );
}
