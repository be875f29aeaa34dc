import './summary.css';
import type { JSX } from 'preact';
import { checklistTally, releaseChecklist, STATUS_LABELS } from '../../report/checklist.ts';
import { FindingCard } from '../overview/finding-card.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { usePaced } from '../state/use-paced.ts';
import { useIsPrinting } from '../widgets/printing.ts';
import { WithCode } from '../widgets/with-code.tsx';
import { useContextFindings } from './context-findings.ts';

export function Checklist(): JSX.Element {
  const { session } = usePanel();
  const { capture, context } = useScope();
  const findings = useContextFindings();
  const isPrinting = useIsPrinting();
  const thresholds = session.thresholds.value;
  const items = usePaced(() => releaseChecklist(capture, findings, thresholds, context), [thresholds]);
  return (
    <main class="checklist scroller" tabIndex={0}>
      <div class="prose">
        <h2>Before release: {checklistTally(items)}</h2>
        <ul>
          {items.map(({ id, title, status, evidence, findingIds }) => (
            <li key={id} class="check" data-check={id}>
              <span class="check-status" data-status={status}>
                {STATUS_LABELS[status]}
              </span>
              <div>
                <h3>{title}</h3>
                <p>
                  <WithCode text={evidence} />
                </p>
                {!isPrinting &&
                  findings
                    .filter((finding) => findingIds.includes(finding.id))
                    .map((finding) => <FindingCard key={finding.id} finding={finding} isClosed />)}
              </div>
            </li>
          ))}
        </ul>
      </div>
    </main>
  );
}
