import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { TimeRange } from '../../analysis/pacing.ts';
import { isLateVariant, pipelinesOf, type Variant } from '../../analysis/shaders/variant.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { formatSeconds } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { Chip, ToolButton } from '../widgets/buttons.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { sortedBy, SortHeadings } from '../widgets/sort-headings.tsx';
import { cellText, COLUMNS } from './program-columns.ts';
import { ProgramDetails } from './program-details.tsx';
import { SelectList } from './select-list.tsx';
import { useShadersState } from './shaders-state.ts';
import { VariantTags } from './variant-tags.tsx';

/** Of a cost, the largest is the one wanted. */
const COST_COLUMNS = new Set(['wait', 'gpu', 'pipelines', 'draws']);

const searchTexts = new WeakMap<Variant, string>();

function searchTextOf(variant: Variant): string {
  if (!searchTexts.has(variant)) {
    const differences = variant.sibling?.differences.map(({ text }) => text) ?? [];
    searchTexts.set(variant, [variant.name, variant.family.name, ...differences].join('\n').toLowerCase());
  }
  return searchTexts.get(variant)!;
}

function isBuiltIn({ startMs, endMs }: TimeRange, variant: Variant): boolean {
  return [variant.link, ...pipelinesOf(variant)].some(({ atMs }) => atMs >= startMs && atMs < endMs);
}

function Filters(): JSX.Element {
  const { range } = useScope();
  const { filterText, isLateOnly, onlyFamily } = useShadersState();
  return (
    <div class="bar filters">
      <input
        type="search"
        placeholder="Filter by name or difference"
        aria-label="Filter programs"
        value={filterText.value}
        onInput={({ currentTarget }) => (filterText.value = currentTarget.value)}
      />
      <ToolButton
        title="Only programs first linked or first drawn after loading"
        isPressed={isLateOnly.value}
        onClick={() => (isLateOnly.value = !isLateOnly.value)}
      >
        Late only
      </ToolButton>
      {onlyFamily.value && (
        <Chip
          text={onlyFamily.value.name}
          clearTitle="Show every family"
          onClear={() => (onlyFamily.value = null)}
        />
      )}
      {range.value && (
        <Chip
          text={`Built from ${formatSeconds(range.value.startMs)} to ${formatSeconds(range.value.endMs)}`}
          clearTitle="Show the whole recording"
          onClear={() => (range.value = null)}
        />
      )}
    </div>
  );
}

function Cells({ variant }: { variant: Variant }): JSX.Element {
  // The figures grow with the recording.
  void useScope().capture;
  return (
    <>
      {COLUMNS.map((column) => {
        const text = cellText(column, variant);
        return (
          <span key={column.id} class={column.format && 'figure'} data-column={column.id} title={text}>
            <span>{text}</span>
            {column.id === 'name' && <VariantTags variant={variant} />}
          </span>
        );
      })}
    </>
  );
}

export function ProgramsPane(): JSX.Element {
  const { thresholds } = usePanel().session;
  const scope = useScope();
  const state = useShadersState();
  const rows = useComputed(() => {
    void scope.capture;
    const [range, family, sort] = [scope.range.value, state.onlyFamily.value, state.sort.value];
    const text = state.filterText.value.trim().toLowerCase();
    const isLateOnly = state.isLateOnly.value;
    const shown = (family ?? variantsOf(scope.context)).variants.filter(
      (variant) =>
        (!text || searchTextOf(variant).includes(text)) &&
        (!range || isBuiltIn(range, variant)) &&
        (!isLateOnly || isLateVariant(variant, thresholds.value)),
    );
    const column = COLUMNS.find(({ id }) => id === sort.columnId)!;
    return sortedBy(shown, (variant) => column.valueOf(variant), sort.isDescending);
  }).value;
  const selected =
    state.variant.value ?? rows.find((variant) => isLateVariant(variant, thresholds.value)) ?? rows[0];
  return (
    <div class="split">
      <section class="split-list">
        <Filters />
        <SortHeadings
          columns={COLUMNS}
          rowClass="program-columns"
          sort={state.sort}
          startsDescending={({ id }) => COST_COLUMNS.has(id)}
        />
        {rows.length > 0 ? (
          <SelectList
            label="Programs"
            rowClass="program-columns program-row"
            rows={rows}
            selected={selected}
            onSelect={(variant) => state.showVariant(variant)}
            renderCells={(variant) => <Cells variant={variant} />}
          />
        ) : (
          <EmptyState
            title={scope.context.links.length > 0 ? 'No program matches' : 'No program has been linked yet'}
          />
        )}
      </section>
      {selected && <ProgramDetails variant={selected} />}
    </div>
  );
}
