import '../chart/chart.css';
import './simulator.css';
import type { JSX } from 'preact';
import { usePanel } from '../state/panel-state.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { Chart } from './chart.tsx';
import { DecisionsPane } from './decisions-pane.tsx';
import { ModelPane, ParametersPane, TiersPane } from './editors.tsx';
import { PageNotice, PagePane } from './page-pane.tsx';
import { ScoresPane } from './scores-pane.tsx';
import { SimulatorBar, SimulatorNotice } from './simulator-bar.tsx';
import { useSimulatorState } from './simulator-state.ts';
import { TablePane } from './table-pane.tsx';

const PANES = [
  { id: 'scores', title: 'Scores', Body: ScoresPane },
  { id: 'reasons', title: 'Reasons', Body: DecisionsPane },
  { id: 'policy', title: 'Policy', Body: ParametersPane },
  { id: 'tiers', title: 'Tiers', Body: TiersPane },
  { id: 'model', title: 'Model', Body: ModelPane },
  { id: 'page', title: 'Page', Body: PagePane },
  { id: 'table', title: 'Table', Body: TablePane },
] as const;

export function Simulator(): JSX.Element {
  const state = useSimulatorState();
  const { isLive } = usePanel().session;
  const panes = PANES.filter(({ id }) => isLive || id !== 'page');
  const shown = panes.find(({ id }) => id === state.paneId.value) ?? PANES[0];
  const isBusy = state.runs.value.some(({ simulation }) => simulation.framesRead < simulation.trace.length);
  return (
    <main class="simulator" aria-busy={isBusy}>
      <SimulatorBar />
      <SimulatorNotice />
      <PageNotice />
      {state.source.value.trace.length === 0 ? (
        <EmptyState title="No frames to simulate">
          <p>
            The page has drawn none, or none in the selected range. Try the policies on a synthetic trace or a
            saved capture, from the bar above.
          </p>
        </EmptyState>
      ) : (
        <div class="sim-body">
          <Chart />
          <section class="sim-panes">
            <div class="bar">
              <Tabs
                label="Panes"
                tabs={panes}
                selected={shown}
                onSelect={({ id }) => (state.paneId.value = id)}
              />
            </div>
            <ErrorBoundary key={shown.id}>
              <shown.Body />
            </ErrorBoundary>
          </section>
        </div>
      )}
    </main>
  );
}
