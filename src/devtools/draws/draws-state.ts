import { batch, computed, signal } from '@preact/signals';
import { type Batching, batchingOf } from '../../analysis/batching/batching.ts';
import { type Pass, type Run, runsOf } from '../../analysis/batching/passes.ts';
import type { Draw, Inspection, Step } from '../../capture/inspection.ts';
import { useScope } from '../state/scope.ts';

export type DrawsPaneId = 'fixes' | 'frame' | 'reasons' | 'repeats';

export type PassRow = Pass & { kind: 'pass'; items: (Run | Step)[] };
export type Row = PassRow | Run | Step;

/** What the Draws view shows of one inspection. */
export class DrawsState {
  readonly batching: Batching;
  readonly paneId = signal<DrawsPaneId>('fixes');
  /** While it is set, the list has only these draws. */
  readonly filter = signal<{ text: string; draws: readonly Draw[] } | null>(null);
  readonly #passes: PassRow[];
  readonly #parents = new Map<Row, PassRow | Run>();
  readonly #picked = signal<Row | undefined>(undefined);
  /** Passes start open and runs closed. These are the other way. */
  readonly #toggled = signal<ReadonlySet<Row>>(new Set());

  readonly rows = computed((): readonly Row[] => {
    if (this.filter.value) return this.filter.value.draws;
    const rows: Row[] = [];
    const add = (row: Row): void => {
      rows.push(row);
      if (this.isOpen(row)) childrenOf(row).forEach(add);
    };
    this.#passes.forEach(add);
    return rows;
  });
  readonly selected = computed(
    () => this.#picked.value ?? this.rows.value.find(({ kind }) => kind === 'run' || kind === 'draw'),
  );

  constructor(batching: Batching) {
    this.batching = batching;
    this.#passes = batching.passes.map((pass) => ({
      ...pass,
      kind: 'pass',
      items: runsOf(pass, batching.reasonBits).map((item) =>
        item.kind === 'run' && item.draws.length === 1 ? item.draws[0]! : item,
      ),
    }));
    for (const pass of this.#passes) {
      for (const item of pass.items) {
        this.#parents.set(item, pass);
        if (item.kind === 'run') for (const draw of item.draws) this.#parents.set(draw, item);
      }
    }
  }

  parentOf(row: Row): PassRow | Run | undefined {
    return this.filter.value ? undefined : this.#parents.get(row);
  }

  /** Undefined for a row that holds no others. */
  isOpen(row: Row): boolean | undefined {
    if (row.kind !== 'pass' && row.kind !== 'run') return undefined;
    return this.#toggled.value.has(row) !== (row.kind === 'pass');
  }

  setOpen(row: Row, isOpen: boolean): void {
    if (this.isOpen(row) !== !isOpen) return;
    const toggled = new Set(this.#toggled.value);
    if (!toggled.delete(row)) toggled.add(row);
    this.#toggled.value = toggled;
  }

  select(row: Row): void {
    this.#picked.value = row;
  }

  /** Selects it in the whole frame, opening what holds it. */
  reveal(row: Row): void {
    batch(() => {
      this.filter.value = null;
      for (let parent = this.parentOf(row); parent; parent = this.parentOf(parent))
        this.setOpen(parent, true);
      this.select(row);
      this.paneId.value = 'frame';
    });
  }

  list(text: string, draws: readonly Draw[]): void {
    batch(() => {
      this.filter.value = { text, draws };
      this.#picked.value = draws[0];
      this.paneId.value = 'frame';
    });
  }
}

function childrenOf(row: Row): readonly Row[] {
  return row.kind === 'pass' ? row.items : row.kind === 'run' ? row.draws : [];
}

const states = new WeakMap<Inspection, DrawsState>();

/** Only where the scope has an inspection. A new one opens on the pane that the last one showed. */
export function useDrawsState(): DrawsState {
  const inspection = useScope().inspection.value!;
  if (!states.has(inspection)) {
    const state = new DrawsState(batchingOf(inspection));
    const earlier = inspection.context.inspections.findLast((each) => states.has(each));
    if (earlier) state.paneId.value = states.get(earlier)!.paneId.peek();
    states.set(inspection, state);
  }
  return states.get(inspection)!;
}
