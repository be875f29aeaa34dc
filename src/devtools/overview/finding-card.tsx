import './finding-card.css';
import type { JSX } from 'preact';
import { callSite } from '../../analysis/call-site.ts';
import { hitchHeadline } from '../../analysis/explain.ts';
import { formatCount } from '../../analysis/wording.ts';
import type { Finding, FindingEvidence } from '../../findings/finding.ts';
import { BASIS_MEANINGS } from '../labels.ts';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { type Scope, useScope } from '../state/scope.ts';
import { Link } from '../widgets/links.tsx';
import { type Phrase, Sentence } from '../widgets/sentence.tsx';
import { WithCode } from '../widgets/with-code.tsx';

/** A hitch's headline selects it. Any other frame opens in the log. */
function framePhrase(panel: PanelState, scope: Scope, text: string, frameNumber: number): Phrase {
  const hitch = scope.allHitches.value.find((candidate) => candidate.frameNumber === frameNumber);
  if (hitch && text.includes(hitchHeadline(hitch))) {
    const select = (): void => panel.showView('overview', () => scope.selectHitch(hitch));
    return [
      hitchHeadline(hitch),
      (words) => (
        <Link title="Show this hitch" onFollow={select}>
          {words}
        </Link>
      ),
    ];
  }
  const show = (): void =>
    panel.showView('overview', () =>
      scope.showInLog({ on: 'frames', firstNumber: frameNumber, lastNumber: frameNumber }),
    );
  return [
    `frame ${formatCount(frameNumber)}`,
    (words) => (
      <Link title="Show this frame in the log" onFollow={show}>
        {words}
      </Link>
    ),
  ];
}

function EvidenceLine({ evidence }: { evidence: FindingEvidence }): JSX.Element {
  const panel = usePanel();
  const scope = useScope();
  const { frameNumber, stackIndex, ...subject } = evidence;
  return (
    <li>
      <Sentence
        {...subject}
        site={callSite(scope.capture.stacks[stackIndex ?? -1])}
        phrase={frameNumber === undefined ? undefined : framePhrase(panel, scope, subject.text, frameNumber)}
      />
    </li>
  );
}

/** Draws any finding. */
export function FindingCard({ finding, isClosed }: { finding: Finding; isClosed?: boolean }): JSX.Element {
  const { id, severity, title, detail, evidence, saving, fix, basis } = finding;
  const { range } = useScope();
  const ignoresRange = range.value && evidence.every(({ frameNumber }) => frameNumber === undefined);
  return (
    <details class="finding" data-finding={id} open={!isClosed}>
      <summary>
        <span class="severity" data-severity={severity} title="Severity">
          {severity}
        </span>
        <h3>{title}</h3>
        {ignoresRange && <span class="tag">whole recording</span>}
        <span class="tag" title={BASIS_MEANINGS[basis]}>
          {basis}
        </span>
      </summary>
      <ul>
        {evidence.map((line, index) => (
          <EvidenceLine key={index} evidence={line} />
        ))}
      </ul>
      <dl class="facts">
        <dt>Why</dt>
        <dd>
          <WithCode text={detail} />
        </dd>
        <dt>Fix</dt>
        <dd>
          <WithCode text={fix} />
        </dd>
        <dt>Saving</dt>
        <dd>{saving}</dd>
      </dl>
    </details>
  );
}
