import './print.css';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { headline } from '../../analysis/batching/words.ts';
import { ChartBar } from '../chart/chart-bar.tsx';
import { FrameChart } from '../chart/frame-chart.tsx';
import { ContextPane } from '../device/context-panes.tsx';
import { SignalsPane } from '../device/signals-pane.tsx';
import { useDrawsState } from '../draws/draws-state.ts';
import { Draws } from '../draws/draws.tsx';
import { FixesPane } from '../draws/fixes-pane.tsx';
import { ReasonsPane } from '../draws/reasons-pane.tsx';
import { RepeatsPane } from '../draws/repeats-pane.tsx';
import { watchCounts } from '../overview/counts.ts';
import { HitchList } from '../overview/hitch-list.tsx';
import { Statistics } from '../overview/statistics.tsx';
import { FamiliesPane } from '../shaders/families-pane.tsx';
import { ProgramsPane } from '../shaders/programs-pane.tsx';
import { Chart } from '../simulator/chart.tsx';
import { ScoresPane } from '../simulator/scores-pane.tsx';
import { useSimulatorState } from '../simulator/simulator-state.ts';
import { useScope } from '../state/scope.ts';
import { Checklist } from '../summary/checklist.tsx';
import { Summary } from '../summary/summary.tsx';
import { ListPane } from '../textures/list-pane.tsx';
import { MemoryPane } from '../textures/memory-pane.tsx';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';

/** `view` is the class under which the panel styles these panes. */
function Part(props: { title: string; view?: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="printed-part">
      <h2>{props.title}</h2>
      <div class={props.view}>
        <ErrorBoundary>{props.children}</ErrorBoundary>
      </div>
    </section>
  );
}

function Batching(): JSX.Element {
  return (
    <>
      <h3 class="note">{headline(useDrawsState().batching)}</h3>
      <FixesPane />
      <ReasonsPane />
      <RepeatsPane />
    </>
  );
}

function Simulation(): JSX.Element {
  const state = useSimulatorState();
  const { source, policyName } = state;
  useLayoutEffect(() => state.runWhole(), [state]);
  if (source.value.trace.length === 0) return <p class="note">The page drew no frames to simulate.</p>;
  return (
    <>
      <p class="note">
        What each quality policy would have done with these frames. The chart is of {policyName.value}.
      </p>
      <Chart />
      <ScoresPane />
    </>
  );
}

/** The panel's panes one under another, in place of their tabs. */
export function PrintedReport(): JSX.Element {
  const scope = useScope();
  const counts = useMemo(() => watchCounts(scope, false), [scope]);
  return (
    <>
      <Summary />
      <Part title="Timeline">
        <ChartBar />
        <FrameChart />
        <Statistics counts={counts} />
      </Part>
      <Part title="Hitches">
        <HitchList />
      </Part>
      {scope.context.api !== '2d' && (
        <Part title="Shaders" view="shaders">
          <ProgramsPane />
          <FamiliesPane />
        </Part>
      )}
      <Part title="Draws" view="draws">
        {scope.inspection.value ? <Batching /> : <Draws />}
      </Part>
      {scope.context.api !== '2d' && (
        <Part title="Textures" view="textures">
          <ListPane />
          <MemoryPane />
        </Part>
      )}
      <Part title="Device" view="device">
        <SignalsPane />
        <ContextPane />
      </Part>
      <Part title="Simulator" view="simulator">
        <Simulation />
      </Part>
      <Part title="Release checklist">
        <Checklist />
      </Part>
    </>
  );
}
