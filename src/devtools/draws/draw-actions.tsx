import type { JSX } from 'preact';
import type { Draw } from '../../capture/inspection.ts';
import { usePanel } from '../state/panel-state.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { useDrawsState } from './draws-state.ts';

/** Marks draws on the page. */
export function useShowMe(): (draws: readonly Draw[]) => void {
  const { session } = usePanel();
  const { batching } = useDrawsState();
  const { context } = batching.inspection;
  return (draws) =>
    session.askInspector({
      type: 'highlight',
      documentId: context.document.id,
      contextId: context.id,
      drawIndexes: draws.map(({ drawIndex }) => drawIndex),
      drawCount: batching.draws.length,
    });
}

export function ShowMe({ draws }: { draws: readonly Draw[] }): JSX.Element | null {
  const showMe = useShowMe();
  const { realm } = useDrawsState().batching.inspection.context.document;
  if (!usePanel().session.isLive) return null;
  return (
    <ToolButton
      title="Mark these draws on the page, the next time it draws"
      whyUnavailable={
        realm === 'worker' ? 'Unavailable: a worker has no page on which to mark its draws' : undefined
      }
      onClick={() => showMe(draws)}
    >
      Show me
    </ToolButton>
  );
}

export function DrawActions({ name, draws }: { name: string; draws: readonly Draw[] }): JSX.Element {
  const state = useDrawsState();
  return (
    <span class="draw-actions">
      <ShowMe draws={draws} />
      <ToolButton title="List these draws in Frame" onClick={() => state.list(name, draws)}>
        List
      </ToolButton>
    </span>
  );
}
