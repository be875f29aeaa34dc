import { signal } from '@preact/signals';
import { type JSX, options, render } from 'preact';
import { simulatorStateOf } from '../simulator/simulator-state.ts';
import { PanelContext, PanelState, type Theme } from '../state/panel-state.ts';
import { ScopeContext } from '../state/scope.ts';
import { readVariantsForASlice } from '../state/variant-pacing.ts';
import type { Workspace } from '../state/workspace.ts';
import { SummaryWithoutContext } from '../summary/summary.tsx';
import { PrintingContext } from '../widgets/printing.ts';
import { PrintedReport } from './printed-report.tsx';

/** A state of its own has none of the screen's filters, ranges or zoom, and is light as paper is. */
function stateForPaper(onScreen: PanelState): PanelState {
  // The screen spreads this work over many frames. Paper gets only one.
  while (readVariantsForASlice(onScreen.session.capture));
  const panel = new PanelState(onScreen.session, signal<Theme>('light'));
  panel.pickContext(onScreen.pickedContext.peek());
  panel.scope.peek()?.deselectHitch();
  const simulator = simulatorStateOf(panel);
  const { policyName, parameters, conditions } = simulatorStateOf(onScreen);
  simulator.policyName.value = policyName.peek();
  simulator.parameters.value = parameters.peek();
  simulator.conditions.value = conditions.peek();
  for (const { simulation } of simulator.runs.peek()) simulation.advance(simulation.trace.length);
  return panel;
}

/** Preact redraws what has measured itself in a microtask, and a browser may print before it runs any. */
function renderAtOnce(tree: JSX.Element, parent: HTMLElement): void {
  const redraws: (() => void)[] = [];
  options.debounceRendering = (redraw) => redraws.push(redraw);
  try {
    render(tree, parent);
  } finally {
    for (const redraw of redraws) redraw();
    delete options.debounceRendering;
  }
}

/** However the browser is asked to print this page, it prints every view of the open capture. */
export function printWhole(workspace: Workspace): void {
  const paper = Object.assign(document.createElement('div'), { className: 'panel paper' });
  addEventListener('beforeprint', () => {
    const onScreen = workspace.shown.peek();
    if (!onScreen) return;
    render(null, paper);
    const panel = stateForPaper(onScreen);
    const scope = panel.scope.peek() ?? null;
    document.body.append(paper);
    renderAtOnce(
      <PrintingContext value={true}>
        <PanelContext value={panel}>
          <ScopeContext value={scope}>{scope ? <PrintedReport /> : <SummaryWithoutContext />}</ScopeContext>
        </PanelContext>
      </PrintingContext>,
      paper,
    );
  });
  addEventListener('afterprint', () => {
    render(null, paper);
    paper.remove();
  });
}
