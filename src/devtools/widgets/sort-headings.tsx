import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';

export interface Sort {
  columnId: string;
  isDescending: boolean;
}

export interface SortColumn {
  id: string;
  title: string;
  meaning: string;
  /** Only a column of figures has one. */
  format?: unknown;
}

interface SortHeadingsProps<Column> {
  columns: readonly Column[];
  rowClass: string;
  sort: Signal<Sort>;
  /** Whether a first click puts the largest on top. */
  startsDescending: (column: Column) => boolean;
}

/** The row above a `SelectList`. A click sorts by a column, and another turns the order round. */
export function SortHeadings<Column extends SortColumn>({
  columns,
  rowClass,
  sort,
  startsDescending,
}: SortHeadingsProps<Column>): JSX.Element {
  const { columnId, isDescending } = sort.value;
  return (
    <div class={`grid-row grid-head ${rowClass}`}>
      {columns.map((column) => {
        const { id, title, meaning, format } = column;
        const isSorted = id === columnId;
        return (
          <button
            key={id}
            type="button"
            class={format ? 'figure' : undefined}
            data-column={id}
            data-sort={isSorted ? (isDescending ? 'down' : 'up') : undefined}
            title={`${meaning}. Click to sort.`}
            onClick={() =>
              (sort.value = {
                columnId: id,
                isDescending: isSorted ? !isDescending : startsDescending(column),
              })
            }
          >
            {title}
          </button>
        );
      })}
    </div>
  );
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Null sorts as the least, and equals keep their order. */
export function sortedBy<Row>(
  rows: readonly Row[],
  valueOf: (row: Row) => number | string | null,
  isDescending: boolean,
): Row[] {
  const compare = (a: number | string | null, b: number | string | null): number => {
    if (a === null || b === null) return Number(b === null) - Number(a === null);
    return typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b));
  };
  return rows
    .map((row) => ({ row, value: valueOf(row) }))
    .sort((a, b) => compare(a.value, b.value) * (isDescending ? -1 : 1))
    .map(({ row }) => row);
}
