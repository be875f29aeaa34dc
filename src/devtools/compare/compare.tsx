import './compare.css';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../message-of.ts';
import { comparisonAsMarkdown } from '../../report/compare/text.ts';
import type { Comparison } from '../../report/compare/types.ts';
import { CapturePicker } from '../open/capture-picker.tsx';
import { copyText } from '../save/clipboard.ts';
import { download } from '../save/download.ts';
import { usePanel } from '../state/panel-state.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { Notice } from '../widgets/notice.tsx';
import { type CompareState, compareStateOf } from './compare-state.ts';
import { comparisonAsHtml } from './comparison-page.tsx';
import { ComparisonSheet } from './comparison-sheet.tsx';

/** These resolve to what to tell the user. */
async function copyAsMarkdown(comparison: Comparison): Promise<string> {
  const markdown = comparisonAsMarkdown(comparison);
  if (await copyText(markdown)) return 'Copied';
  download('comparison.md', markdown);
  return 'The clipboard was closed, so it was saved';
}

function saveAsHtml(comparison: Comparison): string {
  download('comparison.html', comparisonAsHtml(comparison));
  return 'Saved';
}

/** The only part that hears of each new batch. */
function Bar({ state }: { state: CompareState }): JSX.Element {
  const { session, snapshot } = usePanel();
  const [message, setMessage] = useState('');
  const result = state.result.value;
  const hasGrown = result !== null && snapshot.value.revision > result.revision;
  const share = (use: (comparison: Comparison) => Promise<string> | string): void => {
    state
      .comparisonToShare()
      .then(use)
      .then(
        setMessage,
        (error: unknown) => (state.failure.value = `The comparison could not be shared: ${messageOf(error)}`),
      );
  };
  useEffect(() => setMessage(''), [result]);
  return (
    <div class="bar compare-bar">
      <ToolButton title="Compare with another capture" onClick={() => state.pick(null)}>
        Choose another
      </ToolButton>
      <ToolButton title="Swap before and after" onClick={() => state.swap()}>
        Swap
      </ToolButton>
      {session.isLive && (
        <ToolButton
          title="Compare again, with all that has been recorded by now"
          onClick={() => state.update()}
        >
          Update
        </ToolButton>
      )}
      <ToolButton
        title="Copy the comparison for a ticket or a pull request"
        onClick={() => share(copyAsMarkdown)}
      >
        Copy as Markdown
      </ToolButton>
      <ToolButton title="Save the comparison as one HTML file" onClick={() => share(saveAsHtml)}>
        Save as HTML
      </ToolButton>
      <span class="subtle" role="status">
        {state.isBusy.value ? 'Comparing…' : message || (hasGrown ? 'More has been recorded since' : '')}
      </span>
    </div>
  );
}

export function Compare(): JSX.Element {
  const { session } = usePanel();
  const state = compareStateOf(session, useWorkspace().savedName.value ?? 'This recording');
  const [other, result, failure] = [state.other.value, state.result.value, state.failure.value];
  const thresholds = session.thresholds.value;
  useEffect(() => {
    if (result && result.thresholds !== thresholds) state.update();
  }, [thresholds]);

  // Either way the button that had the focus has gone.
  const root = useRef<HTMLDivElement>(null);
  const shownOther = useRef(other);
  useEffect(() => {
    if (shownOther.current !== other) root.current?.querySelector('button')?.focus();
    shownOther.current = other;
  }, [other]);

  return (
    <div class="compare" ref={root}>
      {other ? (
        <>
          <Bar state={state} />
          {failure !== null && (
            <Notice key={failure} id="compare-failed" tone="error">
              {failure}
            </Notice>
          )}
          <div class="scroller" tabIndex={0} role="region" aria-label="Comparison">
            {result && <ComparisonSheet comparison={result.comparison} />}
          </div>
        </>
      ) : (
        <EmptyState title="Compare with another capture">
          <p>
            Choose one from before your change, to see what got better or worse. It works best when both
            follow the same route on the same device.
          </p>
          <CapturePicker onPick={(picked) => state.pick(picked)} />
        </EmptyState>
      )}
    </div>
  );
}
