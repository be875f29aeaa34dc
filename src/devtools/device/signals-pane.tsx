import type { JSX } from 'preact';
import { describedContext, recordedFacts } from '../../analysis/device/facts.ts';
import { runningAdvice } from '../../analysis/device/running.ts';
import { gpuSignals, preferences, staticSignals } from '../../analysis/device/signals.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { IfLive } from '../widgets/if-live.tsx';
import { Rulings } from './rulings.tsx';
import { SignalTable } from './signal-table.tsx';

export function SignalsPane(): JSX.Element {
  const { context, document } = useScope();
  const recorded = recordedFacts(document, context);
  if (!recorded) {
    return (
      <EmptyState title="The device was not recorded">
        <IfLive>
          <p>Reload the page to see what it is told.</p>
        </IfLive>
      </EmptyState>
    );
  }
  const described = describedContext(document, context);
  return (
    <div class="scroller device-pane" tabIndex={0}>
      {document.override?.profile && (
        <p class="subtle">This is what the profile “{document.override.profile.name}” told the page.</p>
      )}
      <Rulings facts={recorded.facts} isInferred={recorded.assumptions.length > 0} />
      {recorded.assumptions.map((text) => (
        <p key={text} class="subtle">
          {text}
        </p>
      ))}
      {runningAdvice(context).map((text) => (
        <p key={text} class="device-advice">
          <b>Consider Canvas 2D.</b> {text}
          <span class="tag">inferred</span>
        </p>
      ))}
      <SignalTable title="Signal" rows={staticSignals(document)} />
      <SignalTable title="Preference" rows={preferences(document)} />
      <SignalTable title="GPU" rows={described ? gpuSignals(described) : []} />
      <p class="subtle">
        A link is the page’s first read. Reads from style sheets and workers are not seen
        {document.isAttachedLate && (
          <>
            , nor those from before recording began<IfLive>: reload to see them</IfLive>
          </>
        )}
        .
      </p>
    </div>
  );
}
