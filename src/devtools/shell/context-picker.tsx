import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { capitalised } from '../../analysis/batching/words.ts';
import { isScratch } from '../../analysis/main-context.ts';
import { contextLabel } from '../../analysis/wording.ts';
import type { Capture } from '../../capture/capture.ts';
import type { Context, RecordedDocument } from '../../capture/model.ts';
import { isReplaced } from '../state/pages.ts';
import { usePanel } from '../state/panel-state.ts';

const AUTOMATIC = 'automatic';
const MAX_URL_CHARS = 70;

function documentLabel(capture: Capture, document: RecordedDocument): string {
  const url = document.url.replace(/^https?:\/\//, '');
  const shortUrl = url.length > MAX_URL_CHARS ? `${url.slice(0, MAX_URL_CHARS)}…` : url;
  return `${capitalised(document.realm)} ${shortUrl}${isReplaced(capture, document) ? ' (earlier)' : ''}`;
}

function ContextOption(props: { context: Context; isEarlier?: boolean; isAutomatic?: boolean }): JSX.Element {
  const { context, isEarlier, isAutomatic } = props;
  const { width, height, isLost, elementId, engineHints, programs, index, framesDrawn } = context;
  // Naming the engine searches shader text, which is too slow for every context at every batch.
  const label = useMemo(
    () => contextLabel(context),
    [context, width, height, isLost, elementId, engineHints, programs.length],
  );
  const notes = [framesDrawn === 0 && 'never drew', isEarlier && 'earlier page'].filter(Boolean);
  const text = `${isAutomatic ? 'Auto' : index + 1}: ${[label, ...notes].join(', ')}`;
  return <option value={isAutomatic ? AUTOMATIC : index}>{text}</option>;
}

export function ContextPicker(): JSX.Element | null {
  const panel = usePanel();
  const { capture } = panel.snapshot.value;
  const main = panel.mainContext.value;
  if (!main) return null;
  return (
    <select
      class="context-picker"
      aria-label="WebGL context"
      title="The canvas to show. Auto follows the one that draws most."
      value={panel.pickedContext.value?.index ?? AUTOMATIC}
      onChange={({ currentTarget }) =>
        panel.pickContext(capture.contexts[Number(currentTarget.value)] ?? null)
      }
    >
      <ContextOption context={main} isAutomatic />
      {capture.documents
        .filter(({ contexts }) => !contexts.every(isScratch))
        .toReversed()
        .map((document) => (
          <optgroup key={document.id} label={documentLabel(capture, document)}>
            {document.contexts
              .filter((context) => !isScratch(context))
              .map((context) => (
                <ContextOption
                  key={context.index}
                  context={context}
                  isEarlier={isReplaced(capture, document)}
                />
              ))}
          </optgroup>
        ))}
    </select>
  );
}
