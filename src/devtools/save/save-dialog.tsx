import './save.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { formatBytes } from '../../analysis/wording.ts';
import { type ContentsSummary, summarizeContents } from '../../capture/contents-summary.ts';
import { type Contents, linesToShare } from '../../capture/sharing.ts';
import { messageOf } from '../../message-of.ts';
import type { Session } from '../session/session.ts';
import { usePanel } from '../state/panel-state.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { Dialog } from '../widgets/dialog.tsx';
import { copyText } from './clipboard.ts';
import { ContentsFields } from './contents-fields.tsx';
import { download } from './download.ts';
import { fileStem } from './file-name.ts';
import { FILE_FORMATS, type Format, markdownOf } from './formats.ts';
import { inspectFirst } from './inspect-first.ts';

/** The recording as it was when the dialog opened, so that what is saved is what was described. */
interface Taken {
  lines: string[];
  summary: ContentsSummary;
}

async function take(session: Session, skipInspection: AbortSignal): Promise<Taken> {
  await inspectFirst(session, skipInspection);
  const lines = await session.recordLines();
  return { lines, summary: await summarizeContents(lines) };
}

function Choices({ lines, summary }: Taken): JSX.Element {
  const { session, pickedContext } = usePanel();
  const { saving } = useWorkspace();
  const [contents, setContents] = useState(saving.contents);
  const [status, setStatus] = useState<{ text: string; isFailure?: boolean }>({ text: '' });
  const settings = { thresholds: session.thresholds.value, contextIndex: pickedContext.value?.index };

  const choose = (chosen: Contents): void => {
    setContents(chosen);
    saving.rememberOmissions(chosen);
  };
  async function save({ extension, write }: Format): Promise<string> {
    const file = new Blob([await write(linesToShare(lines, contents), settings)]);
    const name = `${fileStem(session.capture)}.${extension}`;
    download(name, file);
    return `Saved ${name} (${formatBytes(file.size)}).`;
  }
  async function copy(): Promise<string> {
    const markdown = markdownOf(linesToShare(lines, contents), settings);
    if (await copyText(markdown)) return 'Copied.';
    download(`${fileStem(session.capture)}.md`, markdown);
    return 'The browser kept the clipboard closed, so the Markdown was saved as a file.';
  }
  async function run(action: () => Promise<string>): Promise<void> {
    setStatus({ text: 'Writing…' });
    try {
      setStatus({ text: await action() });
    } catch (error) {
      setStatus({ text: `That could not be saved: ${messageOf(error)}`, isFailure: true });
    }
  }

  const actions = FILE_FORMATS.map((format) => ({ ...format, action: () => save(format) }));
  const copying = { label: 'Copy as Markdown', use: 'The summary and findings, for a ticket', action: copy };
  return (
    <>
      <ContentsFields summary={summary} contents={contents} onChange={choose} />
      <ul class="save-formats">
        {[actions[0]!, copying, ...actions.slice(1)].map(({ label, use, action }) => (
          <li key={label}>
            <button type="button" onClick={() => void run(action)}>
              {label}
            </button>
            <span class="subtle">{use}</span>
          </li>
        ))}
      </ul>
      <p role="status" class={status.isFailure ? 'failure' : 'save-status'}>
        {status.text}
      </p>
    </>
  );
}

export function SaveDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { session } = usePanel();
  const skip = useMemo(() => new AbortController(), []);
  const [taken, setTaken] = useState<Taken | { failure: string }>();
  useEffect(() => {
    take(session, skip.signal).then(setTaken, (error: unknown) => setTaken({ failure: messageOf(error) }));
    return () => skip.abort();
  }, []);
  return (
    <Dialog title="Save or copy" onClose={onClose}>
      {!taken ? (
        <p class="save-waiting" role="status">
          {session.isLive ? 'Inspecting a frame. If the page is still, use it so that it draws.' : 'Reading…'}
          {session.isLive && (
            <ToolButton title="Go on without waiting for the page to draw" onClick={() => skip.abort()}>
              Skip
            </ToolButton>
          )}
        </p>
      ) : 'failure' in taken ? (
        <p class="failure" role="alert">
          The recording could not be read: {taken.failure}
        </p>
      ) : (
        <Choices {...taken} />
      )}
    </Dialog>
  );
}
