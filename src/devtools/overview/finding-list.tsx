import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { rankGroups } from '../../analysis/statistics.ts';
import { contextLabel, counted } from '../../analysis/wording.ts';
import type { Finding } from '../../findings/finding.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { Link } from '../widgets/links.tsx';
import { FindingCard } from './finding-card.tsx';

/** Findings are for one context, but the chart also marks the hitches of the others in its document. */
function OtherContexts(): JSX.Element {
  const panel = usePanel();
  const scope = useScope();
  const others = scope.hitchesByPhase.value.playing.filter(
    ({ contextIndex }) => contextIndex !== scope.context.index,
  );
  const groups = rankGroups(
    others,
    ({ contextIndex }) => scope.capture.contexts[contextIndex]!,
    () => 1,
  );
  return (
    <>
      {groups.map(({ key: context, total }) => (
        <p key={context.index} class="note">
          Another context has {counted(total, 'hitch', 'hitches')}:{' '}
          <Link onFollow={() => panel.pickContext(context)}>{contextLabel(context)}</Link>.
        </p>
      ))}
    </>
  );
}

function NoFindings(): JSX.Element {
  const scope = useScope();
  const { isLive } = usePanel().session;
  const { loading } = scope.hitchesByPhase.value;
  return (
    <EmptyState
      title={scope.range.value ? 'No findings in this range' : isLive ? 'No findings yet' : 'No findings'}
    >
      {isLive && (
        <p>
          Use the page as a visitor would. Whatever makes it stutter is listed here, worst first, with its
          fix.
        </p>
      )}
      {loading[0] && (
        <p>
          <Link onFollow={() => scope.selectHitch(loading[0]!)}>
            {counted(loading.length, 'hitch', 'hitches')} while loading
          </Link>{' '}
          made no finding: that is the time for slow work.
        </p>
      )}
      <OtherContexts />
    </EmptyState>
  );
}

export function FindingList({ findings }: { findings: ReadonlySignal<readonly Finding[]> }): JSX.Element {
  if (findings.value.length === 0) return <NoFindings />;
  return (
    <div class="scroller">
      {findings.value.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      <OtherContexts />
    </div>
  );
}
