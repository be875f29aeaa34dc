import './spector-dialog.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted, formatCount } from '../analysis/wording.ts';
import { usePanel } from '../devtools/state/panel-state.ts';
import { useScope } from '../devtools/state/scope.ts';
import { PrimaryButton, ToolButton } from '../devtools/widgets/buttons.tsx';
import { EmptyState } from '../devtools/widgets/empty-state.tsx';
import { messageOf } from '../message-of.ts';
import { fetchCapture, type FetchedCapture, MAX_DRAWS_WITH_PICTURES } from './fetch-capture.ts';
import type { ViewerMessage } from './protocol.ts';

const VIEWER_PATH = '/src/spector/viewer/viewer.html';
/** A page that is drawing has begun its frame within this many answers. */
const ANSWERS_UNTIL_IDLE = 8;

type Stage =
  | { name: 'capturing' | 'waiting' }
  | { name: 'failed'; reason: string }
  | { name: 'showing'; capture: FetchedCapture };

function summaryOf({ callCount, commandCount, withPictures }: FetchedCapture): string {
  const calls = counted(callCount, 'call');
  const listed =
    commandCount < callCount ? `Spector.js listed ${formatCount(commandCount)} of ${calls}` : calls;
  return withPictures ? listed : `${listed}. No pictures, as there are over ${MAX_DRAWS_WITH_PICTURES} draws`;
}

function Viewer(props: { parts: string[]; onMessage: (message: ViewerMessage) => void }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const listener = ({ source, data }: MessageEvent<ViewerMessage>): void => {
      // DevTools adds a script to each frame of an extension, and that posts messages of its own.
      if (source === frame.current?.contentWindow && typeof data === 'object') props.onMessage(data);
    };
    addEventListener('message', listener);
    return () => removeEventListener('message', listener);
  });
  const onLoad = (): void => frame.current?.contentWindow?.postMessage(props.parts, location.origin);
  return <iframe ref={frame} title="Spector.js" src={VIEWER_PATH} onLoad={onLoad} />;
}

/** Covers the panel, captures the selected context's next frame, and shows it. Closing it cancels. */
export function SpectorDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { session, inspections } = usePanel();
  const { context } = useScope();
  const dialog = useRef<HTMLDialogElement>(null);
  const [stage, setStage] = useState<Stage>({ name: 'capturing' });
  const [attempt, setAttempt] = useState(0);
  const close = (): void => dialog.current?.close();
  const retry = (): void => setAttempt(attempt + 1);

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const lifetime = new AbortController();
    const show = (next: Stage): void => (lifetime.signal.aborted ? undefined : setStage(next));
    let idleAnswers = 0;
    show({ name: 'capturing' });
    fetchCapture(session, context, lifetime.signal, (isWaiting) =>
      show({ name: isWaiting && ++idleAnswers >= ANSWERS_UNTIL_IDLE ? 'waiting' : 'capturing' }),
    ).then(
      (capture) => show({ name: 'showing', capture }),
      (error: unknown) => show({ name: 'failed', reason: messageOf(error) }),
    );
    return () => lifetime.abort();
  }, [context, attempt]);

  const summary = stage.name === 'showing' ? summaryOf(stage.capture) : '';
  return (
    <dialog ref={dialog} class="spector" aria-label="Spector.js" data-stage={stage.name} onClose={onClose}>
      <div class="bar">
        <b>Spector.js</b>
        <span class="subtle" role="status" title={summary}>
          {summary}
        </span>
        {stage.name === 'showing' && (
          <ToolButton icon="reload" title="Capture another frame" onClick={retry} />
        )}
        <ToolButton icon="close" title="Back to Draws" onClick={close} />
      </div>
      {stage.name === 'showing' ? (
        <Viewer
          parts={stage.capture.parts}
          onMessage={(message) =>
            message.type === 'close' ? close() : setStage({ name: 'failed', reason: message.reason })
          }
        />
      ) : stage.name === 'failed' ? (
        <EmptyState title="Spector.js could not capture a frame">
          <p role="alert">{stage.reason}</p>
          <PrimaryButton onClick={retry}>Try again</PrimaryButton>
        </EmptyState>
      ) : (
        <EmptyState title={stage.name === 'waiting' ? 'Waiting for the page to draw' : 'Capturing a frame…'}>
          <p>
            {stage.name === 'waiting'
              ? 'This canvas isn’t drawing. Use the page, or nudge it with a resize event and a pointer move.'
              : 'The page stops while Spector.js reads its state after each call. That can take many seconds.'}
          </p>
          {stage.name === 'waiting' && (
            <PrimaryButton onClick={() => inspections.nudge()}>Nudge it</PrimaryButton>
          )}
          <ToolButton title="Stop waiting" onClick={close}>
            Cancel
          </ToolButton>
        </EmptyState>
      )}
    </dialog>
  );
}
