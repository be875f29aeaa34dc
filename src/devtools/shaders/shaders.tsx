import './shaders.css';
import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { variantsOf } from '../../analysis/variants.ts';
import { counted } from '../../analysis/wording.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { IfLive } from '../widgets/if-live.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { FamiliesPane } from './families-pane.tsx';
import { ProgramsPane } from './programs-pane.tsx';
import { useShadersState } from './shaders-state.ts';
import { WarmupPane } from './warmup-pane.tsx';

const COLD_LIMITS =
  'The graphics driver and the system keep caches of their own, which this can’t defeat, so a first-time visitor may wait longer still. Shaders in workers stay cached.';

/** A program that a link asked for may not have been read yet. */
function useRequestedProgram(): void {
  const { requestedProgram } = usePanel();
  const scope = useScope();
  const state = useShadersState();
  useSignalEffect(() => {
    void scope.capture;
    const [variant] = variantsOf(scope.context).of(requestedProgram.value ?? undefined);
    if (!variant) return;
    requestedProgram.value = null;
    state.showVariant(variant);
  });
}

export function Shaders(): JSX.Element {
  const panel = usePanel();
  const scope = useScope();
  const { paneId } = useShadersState();
  useRequestedProgram();
  const { isCold } = scope.document;
  const { variants, families, unreadLinks } = variantsOf(scope.context);
  const panes = [
    { id: 'programs', title: 'Programs', count: variants.length, body: <ProgramsPane /> },
    { id: 'families', title: 'Families', count: families.length, body: <FamiliesPane /> },
    { id: 'warmup', title: 'Warm-up', body: <WarmupPane /> },
  ] as const;
  const shown = panes.find(({ id }) => id === paneId.value) ?? panes[0];
  return (
    <main class="shaders" data-pane={shown.id} aria-busy={unreadLinks > 0}>
      <div class="bar">
        <Tabs label="Panes" tabs={panes} selected={shown} onSelect={({ id }) => (paneId.value = id)} />
        {unreadLinks > 0 && (
          <span class="subtle clipped">Reading {counted(unreadLinks, 'more program')}…</span>
        )}
        <span class="spacer" />
        <IfLive>
          <ToolButton
            icon="reload"
            title={`Reload with the browser’s program cache defeated, as on a first visit. ${COLD_LIMITS}`}
            onClick={() => panel.reloadCold()}
          >
            Reload cold
          </ToolButton>
        </IfLive>
      </div>
      {isCold && (
        <p class="note cold-note">
          <b>Loaded cold:</b> every shader missed the browser’s program cache. {COLD_LIMITS}
        </p>
      )}
      <ErrorBoundary key={shown.id}>{shown.body}</ErrorBoundary>
    </main>
  );
}
