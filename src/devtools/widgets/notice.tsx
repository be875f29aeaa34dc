import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ToolButton } from './buttons.tsx';

interface NoticeProps {
  id: string;
  tone: 'info' | 'warning' | 'error';
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ id, tone, action, children }: NoticeProps): JSX.Element | null {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <div class="notice" data-notice={id} data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <p>{children}</p>
      {action}
      <ToolButton icon="close" title="Dismiss" onClick={() => setDismissed(true)} />
    </div>
  );
}
