import type { JSX } from 'preact';
import { useWorkspace } from '../state/workspace.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { Notice } from '../widgets/notice.tsx';
import { CapturePicker } from './capture-picker.tsx';

/** How a file that was dropped on the window is getting on. */
export function OpenerNotice(): JSX.Element | null {
  const { pendingName, failure } = useWorkspace().opener;
  if (pendingName.value !== null) {
    return (
      <Notice key="opening" id="opening" tone="info">
        Opening {pendingName.value}…
      </Notice>
    );
  }
  return failure.value === null ? null : (
    <Notice key={failure.value} id="bad-file" tone="error">
      {failure.value}
    </Notice>
  );
}

/** The viewer before it has a capture. */
export function Welcome(): JSX.Element {
  const workspace = useWorkspace();
  return (
    <main class="pane">
      <OpenerNotice />
      {workspace.opener.pendingName.value === null && (
        <EmptyState title="Open a Hitchscope capture">
          <p>See why a WebGL page stuttered. The file is read here, and is sent nowhere.</p>
          <CapturePicker onPick={(picked) => workspace.show(picked)} />
        </EmptyState>
      )}
    </main>
  );
}
