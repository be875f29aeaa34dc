import type { JSX } from 'preact';
import type { Family } from '../../analysis/shaders/variant.ts';
import {
  analyseFamily,
  formatPossible,
  observedPipelines,
  type VariantSpace,
} from '../../analysis/shaders/variant-space.ts';
import type { Steps } from '../../analysis/steps.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { formatCount } from '../../analysis/wording.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { FamilyDetails } from './family-details.tsx';
import { SelectList } from './select-list.tsx';
import { useShadersState } from './shaders-state.ts';
import { useSteps } from './use-steps.ts';

/** Those that could grow largest first. */
function* analyseAll(families: readonly Family[]): Steps<VariantSpace[]> {
  const spaces: VariantSpace[] = [];
  for (const family of families) spaces.push(yield* analyseFamily(family));
  return spaces.sort((a, b) => b.possibleVariants - a.possibleVariants);
}

function Cells({ space }: { space: VariantSpace }): JSX.Element {
  const { warnPipelines } = useShadersState();
  const { family, optionCount, observedVariants, possibleVariants, possiblePipelines } = space;
  void useScope().capture;
  return (
    <>
      <span data-column="name" title={family.name}>
        <span>{family.name}</span>
        {possiblePipelines > warnPipelines.value && (
          <span class="tag" data-tone="warning">
            over {formatCount(warnPipelines.value)}
          </span>
        )}
      </span>
      <span class="figure">{formatCount(optionCount)}</span>
      <span class="figure">
        {formatCount(observedVariants)} of {formatPossible(possibleVariants)}
      </span>
      <span class="figure">
        {formatCount(observedPipelines(family))} of {formatPossible(possiblePipelines)}
      </span>
    </>
  );
}

/** The variant analyser. */
export function FamiliesPane(): JSX.Element {
  const scope = useScope();
  const state = useShadersState();
  void scope.capture;
  const { families, variants } = variantsOf(scope.context);
  const spaces = useSteps(() => analyseAll(families), [variants.length]);
  if (!spaces) return <EmptyState title="Analysing…" />;
  const selected = spaces.find(({ family }) => family === state.family.value) ?? spaces[0];
  if (!selected) return <EmptyState title="No program has been linked yet" />;
  return (
    <div class="split">
      <section class="split-list">
        <label class="bar filters">
          Warn above
          <input
            type="number"
            min={1}
            required
            defaultValue={String(state.warnPipelines.peek())}
            onInput={({ currentTarget }) => {
              if (currentTarget.validity.valid) state.warnPipelines.value = currentTarget.valueAsNumber;
            }}
          />
          possible pipelines in a family
        </label>
        <div class="grid-row grid-head family-columns">
          <span>Family</span>
          <span class="figure" title="Those that vary between its programs">
            Options
          </span>
          <span class="figure" title="Observed, of possible">
            Variants
          </span>
          <span class="figure" title="Observed, of possible">
            Pipelines
          </span>
        </div>
        <SelectList
          label="Families"
          rowClass="family-columns family-row"
          rows={spaces}
          selected={selected}
          onSelect={({ family }) => state.showFamily(family)}
          renderCells={(space) => <Cells space={space} />}
        />
      </section>
      <FamilyDetails key={selected.family} space={selected} />
    </div>
  );
}
