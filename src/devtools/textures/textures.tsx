import './textures.css';
import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { liveTextures } from '../../analysis/textures/memory.ts';
import { isAliveIn } from '../../analysis/textures/use.ts';
import { InspectButton } from '../inspection/inspect-button.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { AtlasPane } from './atlas-pane.tsx';
import { ListPane } from './list-pane.tsx';
import { MemoryPane } from './memory-pane.tsx';
import { useTexturesState } from './textures-state.ts';

function useRequestedTexture(): void {
  const { requestedTexture } = usePanel();
  const { context, range } = useScope();
  const state = useTexturesState();
  useSignalEffect(() => {
    const texture = requestedTexture.value;
    if (texture?.context !== context) return;
    requestedTexture.value = null;
    if (range.peek() && !isAliveIn(texture, range.peek()!)) range.value = null;
    state.reveal(texture);
  });
}

export function Textures(): JSX.Element {
  const scope = useScope();
  const { paneId } = useTexturesState();
  useRequestedTexture();
  void scope.capture;
  if (scope.context.api === '2d') {
    return (
      <EmptyState title="Canvas 2D has no textures to show">
        <p>The browser decides by itself which of its images go to the GPU.</p>
      </EmptyState>
    );
  }
  const panes = [
    { id: 'list', title: 'Textures', count: liveTextures(scope.context).length, body: <ListPane /> },
    { id: 'memory', title: 'Memory', body: <MemoryPane /> },
    { id: 'atlas', title: 'Atlas', body: <AtlasPane /> },
  ] as const;
  const shown = panes.find(({ id }) => id === paneId.value) ?? panes[0];
  return (
    <main class="textures" data-pane={shown.id}>
      <div class="bar">
        <Tabs label="Panes" tabs={panes} selected={shown} onSelect={({ id }) => (paneId.value = id)} />
        <span class="spacer" />
        <InspectButton />
      </div>
      <ErrorBoundary key={shown.id}>{shown.body}</ErrorBoundary>
    </main>
  );
}
