import './select-list.css';
import type { ComponentChildren, JSX } from 'preact';
import { clamp } from '../state/ranges.ts';
import { onKeys } from '../widgets/keys.ts';
import { VirtualList } from '../widgets/virtual-list.tsx';

export const ROW_HEIGHT_PX = 21;
const ROWS_PER_PAGE = 10;

interface SelectListProps<Row> {
  label: string;
  rowClass: string;
  rows: readonly Row[];
  selected: Row | undefined;
  onSelect: (row: Row) => void;
  renderCells: (row: Row) => ComponentChildren;
}

/** Rows of one line, of which a click or the arrow keys select one. */
export function SelectList<Row>(props: SelectListProps<Row>): JSX.Element {
  const { label, rowClass, rows, selected, onSelect, renderCells } = props;
  const index = selected ? rows.indexOf(selected) : -1;
  const step = (by: number) => () => onSelect(rows[clamp(index + by, 0, rows.length - 1)]!);
  return (
    <VirtualList
      label={`${label}. The up and down arrows select.`}
      rows={rows}
      rowHeightPx={ROW_HEIGHT_PX}
      revealed={{ index, key: selected }}
      renderRow={(row) => (
        <div class={`grid-row ${rowClass}`} aria-current={row === selected} onClick={() => onSelect(row)}>
          {renderCells(row)}
        </div>
      )}
      onKeyDown={onKeys({
        ArrowUp: step(-1),
        ArrowDown: step(1),
        PageUp: step(-ROWS_PER_PAGE),
        PageDown: step(ROWS_PER_PAGE),
        Home: step(-Infinity),
        End: step(Infinity),
      })}
    />
  );
}
