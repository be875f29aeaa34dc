import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { bytesOf } from '../../analysis/textures/memory.ts';
import { type UseRates, ratesOf } from '../../analysis/textures/use.ts';
import { formatBytes, formatCount } from '../../analysis/wording.ts';
import type { Texture } from '../../capture/model.ts';
import { SelectList } from '../shaders/select-list.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { RangeChip } from '../widgets/range-chip.tsx';
import { sortedBy, SortHeadings } from '../widgets/sort-headings.tsx';
import { Thumbnail } from './sheet.tsx';
import { cellText, COLUMNS, type KindId, KINDS, searchTextOf } from './texture-columns.ts';
import { TextureDetails } from './texture-details.tsx';
import { useTexturesState } from './textures-state.ts';

function totalText(rows: readonly Texture[]): string {
  const bytes = bytesOf(rows);
  if (!rows.some((row) => row.bytes === null || (row.isPreexisting && row.width === 0)))
    return formatBytes(bytes);
  return bytes > 0 ? `at least ${formatBytes(bytes)}` : 'size unknown';
}

function Filters({ rows }: { rows: readonly Texture[] }): JSX.Element {
  const { filterText, kindId } = useTexturesState();
  return (
    <div class="bar filters">
      <input
        type="search"
        placeholder="Filter by name or format"
        aria-label="Filter textures"
        value={filterText.value}
        onInput={({ currentTarget }) => (filterText.value = currentTarget.value)}
      />
      <select
        aria-label="Which textures to list"
        value={kindId.value}
        onChange={({ currentTarget }) => (kindId.value = currentTarget.value as KindId)}
      >
        {Object.entries(KINDS).map(([id, { title }]) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      <RangeChip />
      <span class="subtle texture-total" role="status">
        {formatCount(rows.length)} listed, {totalText(rows)}
      </span>
    </div>
  );
}

function Cells({ texture, rates }: { texture: Texture; rates: UseRates }): JSX.Element {
  return (
    <>
      {COLUMNS.map((column) => {
        const text = cellText(column, texture, rates);
        return (
          <span key={column.id} class={column.format && 'figure'} data-column={column.id} title={text}>
            {column.id === 'name' && <Thumbnail picture={texture.picture} />}
            <span>{text}</span>
          </span>
        );
      })}
    </>
  );
}

export function ListPane(): JSX.Element {
  const { snapshot } = usePanel();
  const { context, range: rangeSignal } = useScope();
  const state = useTexturesState();
  const [range, sort, kindId] = [rangeSignal.value, state.sort.value, state.kindId.value];
  const text = state.filterText.value.trim().toLowerCase();
  const rates = useMemo(() => ratesOf(context, range), [context, range, snapshot.value]);
  const rows = useMemo(() => {
    const column = COLUMNS.find(({ id }) => id === sort.columnId)!;
    const shown = context.textures.filter(
      (texture) => KINDS[kindId].has(texture, range) && (!text || searchTextOf(texture).includes(text)),
    );
    return sortedBy(shown, (texture) => column.valueOf(texture, rates), sort.isDescending);
  }, [rates, sort, kindId, text]);
  const selected = state.texture.value ?? rows[0];
  return (
    <div class="split">
      <section class="split-list">
        <Filters rows={rows} />
        <SortHeadings
          columns={COLUMNS}
          rowClass="texture-columns"
          sort={state.sort}
          startsDescending={({ format }) => Boolean(format)}
        />
        {rows.length > 0 ? (
          <SelectList
            label="Textures"
            rowClass="texture-columns texture-row"
            rows={rows}
            selected={selected}
            onSelect={(texture) => (state.texture.value = texture)}
            renderCells={(texture) => <Cells texture={texture} rates={rates} />}
          />
        ) : (
          <EmptyState
            title={context.textures.length > 0 ? 'No texture matches' : 'No texture has been made yet'}
          />
        )}
      </section>
      {selected && <TextureDetails texture={selected} rates={rates} />}
    </div>
  );
}
