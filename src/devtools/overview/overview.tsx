import './overview.css';
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { ChartBar } from '../chart/chart-bar.tsx';
import { FrameChart } from '../chart/frame-chart.tsx';
import { Log } from '../log/log.tsx';
import { usePanel } from '../state/panel-state.ts';
import { type PaneId, useScope } from '../state/scope.ts';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { RangeChip } from '../widgets/range-chip.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { useSize } from '../widgets/use-size.ts';
import { watchCounts } from './counts.ts';
import { CountsStrip } from './counts-strip.tsx';
import { FindingList } from './finding-list.tsx';
import { findingsInScope } from './findings-in-scope.ts';
import { HitchList } from './hitch-list.tsx';
import { Statistics } from './statistics.tsx';

interface Pane {
  id: PaneId;
  title: string;
  count?: number;
  body: JSX.Element;
}

/** Widest first. Panes that share a column are its tabs. */
const LAYOUTS: readonly { minWidthPx: number; columns: PaneId[][] }[] = [
  { minWidthPx: 1400, columns: [['findings', 'log'], ['hitches'], ['statistics']] },
  { minWidthPx: 860, columns: [['findings', 'statistics', 'log'], ['hitches']] },
  { minWidthPx: 0, columns: [['findings', 'hitches', 'statistics', 'log']] },
];

function Column({ panes, isFirst }: { panes: readonly Pane[]; isFirst: boolean }): JSX.Element {
  const scope = useScope();
  const shown =
    scope.paneHistory.value.flatMap((id) => panes.filter((pane) => pane.id === id))[0] ?? panes[0]!;
  return (
    <section class="column" data-pane={shown.id}>
      <div class="bar">
        <Tabs label="Panes" tabs={panes} selected={shown} onSelect={({ id }) => scope.showPane(id)} />
        {isFirst && <RangeChip />}
      </div>
      <div class="pane" role="tabpanel" aria-label={shown.title}>
        <ErrorBoundary key={shown.id}>{shown.body}</ErrorBoundary>
      </div>
    </section>
  );
}

export function Overview(): JSX.Element {
  const { thresholds, isLive } = usePanel().session;
  const scope = useScope();
  const root = useRef<HTMLElement>(null);
  const size = useSize(root);
  const counts = useMemo(() => watchCounts(scope, isLive), [scope, isLive]);
  const findings = useComputed(() => findingsInScope(scope, thresholds.value));
  const findingCount = useComputed(() => findings.value.length);
  const panes: Pane[] = [
    {
      id: 'findings',
      title: 'Findings',
      count: findingCount.value,
      body: <FindingList findings={findings} />,
    },
    { id: 'hitches', title: 'Hitches', count: scope.hitches.value.length, body: <HitchList /> },
    { id: 'statistics', title: 'Statistics', body: <Statistics counts={counts} /> },
    { id: 'log', title: 'Log', body: <Log /> },
  ];
  const layout = size && LAYOUTS.find(({ minWidthPx }) => size.widthPx >= minWidthPx);
  return (
    <main ref={root} class="overview">
      <ChartBar />
      <FrameChart />
      <CountsStrip counts={counts} />
      <div class="columns">
        {layout?.columns.map((ids, index) => (
          <Column key={ids[0]} isFirst={index === 0} panes={panes.filter(({ id }) => ids.includes(id))} />
        ))}
      </div>
    </main>
  );
}
