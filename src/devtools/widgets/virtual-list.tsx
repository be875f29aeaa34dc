import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import { formatCount } from '../../analysis/wording.ts';
import { useIsPrinting } from './printing.ts';

const OVERSCAN_ROWS = 6;
/** About ten pages. */
const MAX_PRINTED_ROWS = 500;

interface VirtualListProps<Row> {
  label: string;
  rows: readonly Row[];
  renderRow: (row: Row) => ComponentChildren;
  rowHeightPx: number;
  /** Rows are measured, and `rowHeightPx` is only a first guess. */
  hasUnevenRows?: boolean;
  /** Scrolled into view whenever its key changes; not when rows arrive above it. */
  revealed?: { index: number; key: unknown };
  onKeyDown?: (event: KeyboardEvent) => void;
}

function ScrollingList<Row>(props: VirtualListProps<Row>): JSX.Element {
  const { label, rows, renderRow, rowHeightPx, hasUnevenRows, revealed, onKeyDown } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const options = {
    count: rows.length,
    overscan: OVERSCAN_ROWS,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeightPx,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => redraw(),
  };
  const virtualizer = useMemo(() => new Virtualizer<HTMLDivElement, HTMLDivElement>(options), []);
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  useEffect(() => {
    if (!revealed || revealed.index < 0) return;
    const row = scroller.current!.querySelector(`[data-index="${revealed.index}"]`);
    const { top, bottom } = scroller.current!.getBoundingClientRect();
    const box = row?.getBoundingClientRect();
    // At first no row is drawn yet, but those of the first screen need no scrolling.
    const isOnFirstScreen = !hasUnevenRows && (revealed.index + 1) * rowHeightPx <= bottom - top;
    if (isOnFirstScreen && scroller.current!.scrollTop === 0) return;
    // A row may be taller than the list, and its start matters most.
    if (!box || box.top < top || box.bottom > bottom)
      virtualizer.scrollToIndex(revealed.index, { align: 'start' });
  }, [revealed?.key]);

  const items = virtualizer.getVirtualItems();
  return (
    <div ref={scroller} class="scroller" role="group" aria-label={label} tabIndex={0} onKeyDown={onKeyDown}>
      <div
        role="list"
        style={{ height: `${virtualizer.getTotalSize()}px`, paddingTop: `${items[0]?.start ?? 0}px` }}
      >
        {items.map(({ index }) => (
          <div
            key={index}
            role="listitem"
            aria-posinset={index + 1}
            aria-setsize={rows.length}
            data-index={index}
            ref={hasUnevenRows ? virtualizer.measureElement : undefined}
            style={hasUnevenRows ? undefined : { height: `${rowHeightPx}px` }}
          >
            {renderRow(rows[index]!)}
          </div>
        ))}
      </div>
    </div>
  );
}

function PrintedList<Row>({ rows, renderRow }: VirtualListProps<Row>): JSX.Element {
  const unprinted = rows.length - MAX_PRINTED_ROWS;
  return (
    <>
      <div role="list">
        {rows.slice(0, MAX_PRINTED_ROWS).map((row, index) => (
          <div key={index} role="listitem">
            {renderRow(row)}
          </div>
        ))}
      </div>
      {unprinted > 0 && (
        <p class="note">And {formatCount(unprinted)} more, which the report shows on screen.</p>
      )}
    </>
  );
}

/** On screen, it draws only the rows in view. */
export function VirtualList<Row>(props: VirtualListProps<Row>): JSX.Element {
  return useIsPrinting() ? <PrintedList {...props} /> : <ScrollingList {...props} />;
}
