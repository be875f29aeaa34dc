import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './app.tsx';
import { captureTitle } from './labels.ts';
import { systemTheme } from './session/system-theme.ts';
import { type KeptCaptures, Workspace } from './state/workspace.ts';

/** Fills a page of its own, outside DevTools. */
export function startViewer(recent?: KeptCaptures): Workspace {
  const workspace = new Workspace({ theme: systemTheme(), recent });
  effect(() => {
    const capture = workspace.shown.value?.session.capture;
    document.title = capture ? `${captureTitle(capture)} · Hitchscope` : 'Hitchscope';
  });
  render(<App workspace={workspace} />, document.getElementById('root')!);
  return workspace;
}
