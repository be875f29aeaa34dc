import type { JSX } from 'preact';
import { pageLimits } from '../../analysis/limits.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton } from '../widgets/buttons.tsx';
import { Notice } from '../widgets/notice.tsx';

const WHAT_IT_DOES =
  'Attaches the browser’s debugger to this tab until DevTools closes. The browser shows a bar meanwhile.';

export function RecordWorkersButton(): JSX.Element | null {
  const { session } = usePanel();
  if (session.workers.value.state !== 'off') return null;
  return (
    <span title={WHAT_IT_DOES}>
      <PrimaryButton onClick={() => session.recordWorkers()}>Record workers</PrimaryButton>
    </span>
  );
}

export function WorkerNotice(): JSX.Element | null {
  const { session, snapshot } = usePanel();
  const workers = session.workers.value;
  const { capture } = snapshot.value;
  const page = capture.documents.findLast(({ realm }) => realm === 'page');
  const [limit] = page && workers.state !== 'on' ? pageLimits(capture, page) : [];
  const failure =
    workers.state === 'off' && workers.failure && `The debugger could not be attached: ${workers.failure}`;
  if (!limit && !failure) return null;
  return (
    <Notice key={`${page?.id} ${failure}`} id="worker" tone="warning" action={<RecordWorkersButton />}>
      {limit?.text} {workers.state === 'unavailable' ? workers.reason : failure}
    </Notice>
  );
}
