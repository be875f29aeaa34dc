import type { JSX } from 'preact';
import { decisionReason, decisionTitle } from '../../report/simulation-text.ts';
import { formatSeconds } from '../labels.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { useSimulatorState } from './simulator-state.ts';

const ROW_HEIGHT_PX = 38;

export function DecisionsPane(): JSX.Element {
  const state = useSimulatorState();
  const { decisions, setup } = state.run.simulation;
  if (decisions.length === 0)
    return <EmptyState title={`${setup.policy} has seen no reason to leave ${setup.start}`} />;
  const show = (atMs: number): void => {
    state.viewport.reveal(atMs);
    state.cursorMs.value = atMs;
  };
  return (
    <VirtualList
      key={setup.policy}
      label={`Decisions of ${setup.policy}`}
      rows={decisions}
      rowHeightPx={ROW_HEIGHT_PX}
      hasUnevenRows
      renderRow={(decision) => (
        <p class="sim-decision" data-kind={decision.kind}>
          <button type="button" class="link" title="Show on the chart" onClick={() => show(decision.atMs)}>
            {formatSeconds(decision.atMs)}
          </button>{' '}
          <b>{decisionTitle(decision)}:</b> {decisionReason(decision)}
        </p>
      )}
    />
  );
}
