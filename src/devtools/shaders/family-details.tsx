import type { JSX } from 'preact';
import { clip, listDifferences } from '../../analysis/shaders/differences.ts';
import { STATES_PER_VARIANT } from '../../analysis/shaders/thresholds.ts';
import {
  formatPossible,
  observedPipelines,
  REMEDIES,
  type VariantSpace,
  type VaryingOption,
} from '../../analysis/shaders/variant-space.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { useScope } from '../state/scope.ts';
import { Link } from '../widgets/links.tsx';
import { useShadersState } from './shaders-state.ts';

const MAX_OPTIONS_LISTED = 60;
const MAX_GATES_LISTED = 400;
const MAX_WORDS_LISTED = 6;

function listed(words: readonly string[], limit = MAX_WORDS_LISTED): string {
  return listDifferences(
    words.map((text) => ({ text: clip(text) })),
    limit,
  );
}

function OptionRow({
  option: { names, values, variantsSaved, remedy },
}: {
  option: VaryingOption;
}): JSX.Element {
  const [name, ...companions] = names;
  return (
    <tr>
      <th scope="row">
        <b>{clip(name!)}</b>{' '}
        <span class="subtle">{listed(values.map((value) => (value === null ? 'off' : value || 'on')))}</span>
        {companions.length > 0 && <div class="subtle">Always with {listed(companions)}</div>}
        <div>{REMEDIES[remedy]}</div>
      </th>
      <td>{formatCount(variantsSaved)}</td>
    </tr>
  );
}

export function FamilyDetails({ space }: { space: VariantSpace }): JSX.Element {
  const state = useShadersState();
  void useScope().capture;
  const { family, options, optionCount, observedVariants, possibleVariants, possiblePipelines, idleGates } =
    space;
  return (
    <section class="split-details">
      <div class="scroller shader-details" tabIndex={0}>
        <h2>
          {family.name}
          {family.isInferred && (
            <span
              class="tag"
              title="Nothing names these programs, so they were grouped by how alike their code is"
            >
              inferred
            </span>
          )}
        </h2>
        {possiblePipelines > state.warnPipelines.value && (
          <p class="build-log" data-tone="warning">
            These options allow {formatPossible(possiblePipelines)} pipelines, and each one that turns up
            during play can stall. Remove the options at the top of the list, warm only what is used, and
            build the rest in parallel behind a placeholder material.
          </p>
        )}
        <dl class="facts">
          <dt>Observed</dt>
          <dd>
            {counted(observedVariants, 'variant')} in {counted(observedPipelines(family), 'pipeline')}, from{' '}
            <Link onFollow={() => state.listFamily(family)}>
              {counted(family.variants.length, 'program')}
            </Link>
          </dd>
          <dt>Possible</dt>
          <dd>
            {formatPossible(possibleVariants)} from {counted(optionCount, 'option')} seen to vary, and{' '}
            {formatPossible(possiblePipelines)} pipelines at {STATES_PER_VARIANT} states each (3 blend × 2
            cull × 2 target formats)
          </dd>
          {idleGates.length > 0 && (
            <>
              <dt>Not counted</dt>
              <dd>
                <details>
                  <summary>
                    {counted(idleGates.length, 'more switch', 'more switches')} in the code, the same in every
                    variant
                  </summary>
                  <p class="code subtle">{listed(idleGates, MAX_GATES_LISTED)}</p>
                </details>
              </dd>
            </>
          )}
        </dl>
        {options.length > 0 && (
          <table class="figures options">
            <thead>
              <tr>
                <th scope="col">Options, best to remove first</th>
                <th scope="col" title="How many fewer of the observed variants there would be without it">
                  Variants saved
                </th>
              </tr>
            </thead>
            <tbody>
              {options.slice(0, MAX_OPTIONS_LISTED).map((option) => (
                <OptionRow key={option.names[0]} option={option} />
              ))}
            </tbody>
          </table>
        )}
        {options.length > MAX_OPTIONS_LISTED && (
          <p class="subtle">
            And {formatCount(options.length - MAX_OPTIONS_LISTED)} more, which the JSON report lists.
          </p>
        )}
      </div>
    </section>
  );
}
