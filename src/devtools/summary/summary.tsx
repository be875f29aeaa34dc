import './summary.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { isScratch } from '../../analysis/main-context.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { contextLabel, counted, formatCount } from '../../analysis/wording.ts';
import { findingsFor } from '../../findings/findings.ts';
import { reportSummary, reportTitle } from '../../report/summary.ts';
import { formatDate } from '../labels.ts';
import { FindingCard } from '../overview/finding-card.tsx';
import { isReplaced } from '../state/pages.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { Link } from '../widgets/links.tsx';
import { useIsPrinting } from '../widgets/printing.ts';
import { About } from './about.tsx';
import { useContextFindings } from './context-findings.ts';

/** As many as someone will act on. The rest are listed closed. */
const OPEN_FINDINGS = 3;
const MAX_OTHER_CONTEXTS = 10;

function Cover({ verdict }: { verdict: string }): JSX.Element {
  const { capture } = usePanel().snapshot.value;
  const screenshotUrl = capture.cover?.screenshotUrl;
  const startEpochMs = capture.documents[0]?.timeOriginMs;
  return (
    <div class="cover">
      <div>
        <h1>{reportTitle(capture)}</h1>
        <p class="subtle">
          Recorded with Hitchscope{startEpochMs !== undefined && ` on ${formatDate(startEpochMs)}`}
        </p>
        <p class="verdict">{verdict}</p>
      </div>
      {screenshotUrl && <img src={screenshotUrl} alt="The page, when the capture was saved" />}
    </div>
  );
}

/** A tab has other canvases, and each reload makes new ones. */
function OtherContexts(): JSX.Element | null {
  const panel = usePanel();
  const { context } = useScope();
  const { capture, hitches } = panel.snapshot.value;
  const thresholds = panel.session.thresholds.value;
  const groups = useMemo(() => {
    const others = capture.contexts.filter((other) => other !== context && !isScratch(other));
    return rankGroups(
      findingsFor(capture, others, hitches, thresholds),
      ({ contextIndex }) => capture.contexts[contextIndex]!,
      () => 1,
    );
  }, [panel.snapshot.value, context, thresholds]);
  if (groups.length === 0) return null;
  return (
    <section class="other-contexts">
      <h2>Elsewhere in this capture</h2>
      {groups.slice(0, MAX_OTHER_CONTEXTS).map(({ key: other, items }) => (
        <p key={other.index}>
          <Link onFollow={() => panel.pickContext(other)}>{contextLabel(other)}</Link>
          {isReplaced(capture, other.document) && ', on an earlier page,'} has{' '}
          {counted(items.length, 'finding')}, starting with “{items[0]!.title}”.
        </p>
      ))}
      {groups.length > MAX_OTHER_CONTEXTS && (
        <p>The context picker has {formatCount(groups.length - MAX_OTHER_CONTEXTS)} more with findings.</p>
      )}
    </section>
  );
}

/** What a report opens with, for someone who has not seen the page run. */
export function Summary(): JSX.Element {
  const panel = usePanel();
  const { capture, context, allHitches } = useScope();
  const findings = useContextFindings();
  const isPrinting = useIsPrinting();
  const verdict = reportSummary(capture, allHitches.value, findings, panel.session.thresholds.value, context);
  return (
    <main class="summary scroller" tabIndex={0}>
      <div class="prose">
        <Cover verdict={verdict} />
        <section>
          <h2>{findings.length > 0 ? 'What to fix, worst first' : 'No findings'}</h2>
          {findings.map((finding, index) => (
            <FindingCard
              key={finding.id}
              finding={finding}
              isClosed={index >= OPEN_FINDINGS && !isPrinting}
            />
          ))}
          <p class="note screen-only">
            See every frame in the <Link onFollow={() => panel.showView('overview')}>Overview</Link>, and what
            is ready to ship in the <Link onFollow={() => panel.showView('checklist')}>Checklist</Link>.
          </p>
        </section>
        <OtherContexts />
        <section>
          <h2>About this recording</h2>
          <About />
        </section>
      </div>
    </main>
  );
}

export function SummaryWithoutContext(): JSX.Element {
  const { session } = usePanel();
  return (
    <main class="summary scroller" tabIndex={0}>
      <div class="prose">
        <Cover verdict={reportSummary(session.capture, [], [], session.thresholds.value)} />
      </div>
    </main>
  );
}
