import type { ComponentChildren, JSX } from 'preact';
import { usePanel } from '../state/panel-state.ts';

/** For advice or a control that is of no use without the running page. */
export function IfLive({ children }: { children: ComponentChildren }): JSX.Element | null {
  return usePanel().session.isLive ? <>{children}</> : null;
}
