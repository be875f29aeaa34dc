import type { JSX } from 'preact';
import { type Limit, limitsOf } from '../../analysis/limits.ts';
import { NO_SITE_ACCESS } from '../../background/site-access.ts';
import { OverrideBanner } from '../override/override-banner.tsx';
import { canReloadMend, isReplaced } from '../state/pages.ts';
import { usePanel } from '../state/panel-state.ts';
import type { Scope } from '../state/scope.ts';
import { PrimaryButton } from '../widgets/buttons.tsx';
import { IfLive } from '../widgets/if-live.tsx';
import { Notice } from '../widgets/notice.tsx';
import { WorkerNotice } from './worker-notice.tsx';

/** These change what the whole panel means. The Statistics pane lists every limit. */
const URGENT_LIMITS: readonly Limit['id'][] = [
  'gap',
  'cut-off',
  'recorder-fault',
  'context-lost',
  'late-profile',
];

function LateNotice({ scope: { capture, document } }: { scope: Scope }): JSX.Element {
  const panel = usePanel();
  if (!panel.session.isLive) {
    return (
      <Notice id="attached-late" tone="info">
        Recording began after this {document.realm} had started, so its first compiles and its GPU time are
        missing.
      </Notice>
    );
  }
  if (!canReloadMend(capture, document)) {
    return (
      <Notice id="attached-late" tone="info">
        This {document.realm} can only be joined after it has started, so its first compiles and its GPU time
        may be missing. A reload is unlikely to change that.
      </Notice>
    );
  }
  return (
    <Notice
      id="attached-late"
      tone="info"
      action={<PrimaryButton onClick={() => panel.reload()}>Reload</PrimaryButton>}
    >
      The page was already running. A reload adds its earlier compiles with their call sites, GPU time, and
      any calls missed by joining late.
    </Notice>
  );
}

function ContextNotices({ scope }: { scope: Scope }): JSX.Element {
  const { problem } = usePanel().session;
  const limits = limitsOf(scope.context);
  const isEarlier = isReplaced(scope.capture, scope.document) || problem.value !== null;
  return (
    <>
      {isEarlier && (
        <Notice key="earlier-page" id="earlier-page" tone="info">
          This is the recording of an earlier page.
          {problem.value === NO_SITE_ACCESS
            ? ` ${NO_SITE_ACCESS}`
            : problem.value !== null && ' The browser doesn’t let extensions record the page now showing.'}
        </Notice>
      )}
      {!isEarlier && limits.some(({ id }) => id === 'attached-late') && <LateNotice scope={scope} />}
      {limits
        .filter(({ id }) => (isEarlier ? id === 'cut-off' : URGENT_LIMITS.includes(id)))
        .map(({ id, text }) => (
          <Notice key={id} id={id} tone="warning">
            {text}
          </Notice>
        ))}
    </>
  );
}

export function Notices(): JSX.Element {
  const panel = usePanel();
  const fault = panel.session.fault.value;
  const scope = panel.scope.value;
  return (
    <>
      {fault !== null && (
        <Notice key={fault} id="fault" tone="error">
          {fault}
        </Notice>
      )}
      <OverrideBanner />
      <IfLive>
        <WorkerNotice />
      </IfLive>
      {scope && <ContextNotices key={scope} scope={scope} />}
    </>
  );
}
