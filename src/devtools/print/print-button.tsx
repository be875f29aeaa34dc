import type { JSX } from 'preact';
import { ToolButton } from '../widgets/buttons.tsx';

/**
 * Charts are drawn in microtasks after `beforeprint`, and those can't run while a script is in `print()`.
 * So the paper is laid out a task earlier.
 */
function printSoon(): void {
  dispatchEvent(new Event('beforeprint'));
  setTimeout(() => print());
}

export function PrintButton(): JSX.Element {
  return <ToolButton icon="print" title="Print every view, or save them as a PDF" onClick={printSoon} />;
}
