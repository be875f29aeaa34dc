import { listDifferences } from '../../analysis/shaders/differences.ts';
import {
  drawsOf,
  firstDrawsGpuMs,
  pipelinesOf,
  scriptWaitMs,
  type Variant,
  wasSeenLinking,
} from '../../analysis/shaders/variant.ts';
import { formatCount, formatMs } from '../../analysis/wording.ts';
import { formatSeconds } from '../labels.ts';
import type { SortColumn } from '../widgets/sort-headings.tsx';

export interface Column extends SortColumn {
  /** What it sorts by. Null where there is none, which sorts as the least. */
  valueOf(variant: Variant): number | string | null;
  format?: (value: number) => string;
}

export const COLUMNS: readonly Column[] = [
  {
    id: 'number',
    title: '#',
    meaning: 'The program’s number in this context',
    valueOf: ({ link }) => link.program.number,
    format: String,
  },
  {
    id: 'name',
    title: 'Program',
    meaning: 'The name that the engine or the page gave it',
    valueOf: ({ name }) => name,
  },
  {
    id: 'differences',
    title: 'Differs by',
    meaning: 'What sets it apart from the most alike earlier program',
    valueOf: ({ sibling }) => listDifferences(sibling?.differences ?? []),
  },
  {
    id: 'linked',
    title: 'Linked',
    meaning: 'When it was linked',
    valueOf: (variant) => (wasSeenLinking(variant) ? variant.link.atMs : null),
    format: formatSeconds,
  },
  {
    id: 'drawn',
    title: 'Drawn',
    meaning: 'When it was first drawn',
    valueOf: (variant) => pipelinesOf(variant)[0]?.atMs ?? null,
    format: formatSeconds,
  },
  {
    id: 'wait',
    title: 'Link wait',
    meaning: 'How long script waited for it to compile and link, in calls of 1 ms or more',
    valueOf: (variant) => scriptWaitMs(variant) || null,
    format: formatMs,
  },
  {
    id: 'gpu',
    title: 'First draw',
    meaning: 'GPU time of its first draw in each state',
    valueOf: firstDrawsGpuMs,
    format: formatMs,
  },
  {
    id: 'pipelines',
    title: 'Pipelines',
    meaning: 'The states that it was drawn in. The GPU builds it anew for each',
    valueOf: (variant) => pipelinesOf(variant).length,
    format: formatCount,
  },
  {
    id: 'draws',
    title: 'Draws',
    meaning: 'Draw calls over the whole recording',
    valueOf: drawsOf,
    format: formatCount,
  },
];

export function cellText(column: Column, variant: Variant): string {
  const value = column.valueOf(variant);
  return typeof value === 'number' ? column.format!(value) : (value ?? '–');
}
