import { effect } from '@preact/signals';
import { render } from 'preact';
import { reportTitle } from '../report/summary.ts';
import { App } from './app.tsx';
import { printWhole } from './print/print-whole.tsx';
import { systemTheme } from './session/system-theme.ts';
import { type KeptCaptures, Workspace } from './state/workspace.ts';

/** Fills a page of its own, outside DevTools. */
export function startViewer(recent?: KeptCaptures): Workspace {
  const workspace = new Workspace({ theme: systemTheme(), recent });
  effect(() => {
    const capture = workspace.shown.value?.session.capture;
    document.title = capture ? `${reportTitle(capture)} · Hitchscope` : 'Hitchscope';
  });
  printWhole(workspace);
  render(<App workspace={workspace} />, document.getElementById('root')!);
  return workspace;
}
