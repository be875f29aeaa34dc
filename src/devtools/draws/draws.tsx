import './draws.css';
import { untracked, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { headline } from '../../analysis/batching/words.ts';
import { InspectButton } from '../inspection/inspect-button.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { useDrawsState } from './draws-state.ts';
import { CanvasTotals, NotInspected } from './empty-states.tsx';
import { FixesPane } from './fixes-pane.tsx';
import { FramePane } from './frame-pane.tsx';
import { ReasonsPane } from './reasons-pane.tsx';
import { RepeatsPane } from './repeats-pane.tsx';
import { SpectorButton } from './spector-button.tsx';

function Inspected(): JSX.Element {
  const { requestedDrawIndex } = usePanel();
  const state = useDrawsState();
  const { batching, paneId } = state;
  useSignalEffect(() => {
    const draw = batching.draws[requestedDrawIndex.value ?? -1];
    requestedDrawIndex.value = null;
    if (draw) untracked(() => state.reveal(draw));
  });
  const { staticLayers, unchangedTargets, unreadTargets } = batching.repeats;
  const repeatCount = staticLayers.length + unchangedTargets.length + unreadTargets.length;
  const panes = [
    { id: 'fixes', title: 'Fixes', count: batching.opportunities.length, body: <FixesPane /> },
    { id: 'frame', title: 'Frame', body: <FramePane /> },
    { id: 'reasons', title: 'Reasons', body: <ReasonsPane /> },
    { id: 'repeats', title: 'Repeats', count: repeatCount, body: <RepeatsPane /> },
  ] as const;
  const shown = panes.find(({ id }) => id === paneId.value) ?? panes[0];
  return (
    <main class="draws" data-pane={shown.id}>
      <div class="bar">
        <Tabs label="Panes" tabs={panes} selected={shown} onSelect={({ id }) => (paneId.value = id)} />
        <InspectButton />
        <SpectorButton />
      </div>
      <header class="draws-headline">
        <h2>{headline(batching)}</h2>
        {batching.basis === 'inferred' && (
          <span class="tag" title={batching.limits.join(' ')}>
            inferred
          </span>
        )}
      </header>
      <ErrorBoundary key={shown.id}>{shown.body}</ErrorBoundary>
    </main>
  );
}

export function Draws(): JSX.Element {
  const { context, inspection } = useScope();
  if (context.api === '2d') return <CanvasTotals />;
  return inspection.value ? <Inspected key={inspection.value} /> : <NotInspected />;
}
