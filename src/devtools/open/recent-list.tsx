import type { JSX } from 'preact';
import { sum } from '../../analysis/statistics.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import type { RecentCapture } from '../../background/protocol.ts';
import { messageOf } from '../../message-of.ts';
import { formatDate } from '../labels.ts';
import type { RecentCaptures } from '../session/recent-captures.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import type { CaptureOpener } from './named-capture.ts';

function Row(props: { entry: RecentCapture; recent: RecentCaptures; opener: CaptureOpener }): JSX.Element {
  const { entry, recent, opener } = props;
  const { id, url, title, endedAtEpochMs, frameCount, hitchCount, bytes } = entry;
  const name = `${title || url || 'Untitled page'}, ${formatDate(endedAtEpochMs)}`;
  const remove = (): void =>
    void recent
      .delete(id)
      .catch((error: unknown) => (opener.failure.value = `${name} can’t be deleted: ${messageOf(error)}`));
  return (
    <li>
      <button type="button" title={url} onClick={() => void opener.open(name, recent.read(id))}>
        <b>{title || url || 'Untitled page'}</b>
        <span class="subtle">
          {formatDate(endedAtEpochMs)} · {counted(frameCount, 'frame')} ·{' '}
          {counted(hitchCount, 'hitch', 'hitches')} · {formatBytes(bytes)}
        </span>
      </button>
      <ToolButton icon="delete" title={`Delete ${name}`} onClick={remove} />
    </li>
  );
}

/** Nothing outside the extension, which alone keeps captures. */
export function RecentList({ opener }: { opener: CaptureOpener }): JSX.Element | null {
  const { recent } = useWorkspace();
  if (!recent) return null;
  const { list, bounds } = recent;
  const usedBytes = sum(list.value, ({ bytes }) => bytes);
  return (
    <section class="recent" aria-label="Recent captures">
      <h3>Recent captures</h3>
      <ul>
        {list.value.map((entry) => (
          <Row key={entry.id} entry={entry} recent={recent} opener={opener} />
        ))}
      </ul>
      <p class="subtle">
        {list.value.length === 0
          ? 'None yet. When DevTools closes, its recording is kept here, on this computer.'
          : `${list.value.length} of ${bounds.count} captures, in ${formatBytes(usedBytes)} of ${formatBytes(bounds.bytes)}. The oldest make room.`}
      </p>
    </section>
  );
}
