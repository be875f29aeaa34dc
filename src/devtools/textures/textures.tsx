import type { JSX } from 'preact';
import { InspectButton } from '../inspection/inspect-button.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';

export function Textures(): JSX.Element {
  return (
    <EmptyState title="No frame has been inspected">
      <InspectButton isPrimary />
    </EmptyState>
  );
}
