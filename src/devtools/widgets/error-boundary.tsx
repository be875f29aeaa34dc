import type { ComponentChildren, JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { PrimaryButton } from './buttons.tsx';
import { EmptyState } from './empty-state.tsx';

/** One part that fails to draw leaves the rest of the panel working. */
export function ErrorBoundary({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, retry] = useErrorBoundary(console.error);
  if (!error) return <>{children}</>;
  return (
    <EmptyState title="This part could not be drawn">
      <p>This is a fault in Hitchscope, not in the page.</p>
      <p class="code">{String(error)}</p>
      <PrimaryButton onClick={retry}>Try again</PrimaryButton>
    </EmptyState>
  );
}
