import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RecordedDocument } from '../../capture/model.ts';
import { zoneAt } from '../../warmup/build-list.ts';
import type { ListOptions } from '../../warmup/merge.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';
import { download } from '../save/download.ts';
import { runInSlices } from './use-steps.ts';
import { warmupFile, whyNoScript } from './warmup-export.ts';

const MAX_ZONES_OFFERED = 24;

/** The marks after which something was first drawn. */
function zonesOf({ marks, pipelines }: RecordedDocument): string[] {
  const names = pipelines.flatMap(({ atMs }) => zoneAt(marks, atMs) || []);
  return [...new Set(names)].slice(0, MAX_ZONES_OFFERED);
}

function whyNoTrial({ realm, isAttachedLate }: RecordedDocument, isLive: boolean): string | null {
  if (isAttachedLate)
    return `Recording began after this page had started, so its earlier programs can’t be listed.${isLive ? ' Reload first.' : ''}`;
  if (!isLive) return null;
  if (realm === 'worker')
    return 'DevTools can’t put a script into a worker. To try the warm-up there, use hitchscope record --warmup.';
  return realm === 'frame'
    ? 'DevTools can put a script only into the top page. Open this frame in a tab of its own, or use hitchscope record --warmup.'
    : null;
}

export function WarmupActions(): JSX.Element {
  const panel = usePanel();
  const { capture, document } = useScope();
  const [appVersion, setAppVersion] = useState('');
  const [zoneMarks, setZoneMarks] = useState<string[]>([]);
  const [isPreparing, setIsPreparing] = useState(false);
  const zones = zonesOf(document);
  const { isLive } = panel.session;
  const obstacle = whyNoTrial(document, isLive);
  const refusal = isLive ? undefined : whyNoScript(capture, document);
  if (refusal)
    return (
      <p class="build-log" data-tone="warning">
        {refusal}
      </p>
    );

  /** It goes on if the user leaves the pane meanwhile. */
  function prepare(kind: 'script' | 'list', options: ListOptions, use: (file: Blob) => void): void {
    if (isPreparing) return;
    setIsPreparing(true);
    runInSlices(warmupFile(kind, capture, document, options), (file) => {
      setIsPreparing(false);
      use(file);
    });
  }
  const save = (kind: 'script' | 'list', fileName: string): void =>
    prepare(kind, { appVersion: appVersion.trim() || undefined, zoneMarks }, (file) =>
      download(fileName, file),
    );
  const tryIt = (): void =>
    prepare('script', {}, (file) => void file.text().then((script) => panel.reloadCold(script)));
  const toggleZone = (zone: string): void =>
    setZoneMarks(
      zoneMarks.includes(zone) ? zoneMarks.filter((other) => other !== zone) : [...zoneMarks, zone],
    );

  return (
    <>
      <div class="warmup-actions">
        {isLive && !obstacle && <PrimaryButton onClick={tryIt}>Try with warm-up</PrimaryButton>}
        <ToolButton
          title="Save one self-contained script, to load before the engine"
          onClick={() => save('script', 'warmup.js')}
        >
          Export script
        </ToolButton>
        <ToolButton
          title="Save the pipeline list, to merge with others or to give to hitchscope/warmup"
          onClick={() => save('list', 'pipelines.json')}
        >
          Export list
        </ToolButton>
        <span class="subtle" role="status">
          {isPreparing && 'Preparing…'}
        </span>
      </div>
      {obstacle && (
        <p class="build-log" data-tone="warning">
          {obstacle}
        </p>
      )}
      <details class="export-options">
        <summary class="subtle">Export options</summary>
        <label title="A page that declares another version rejects the list">
          App version{' '}
          <input value={appVersion} onInput={({ currentTarget }) => setAppVersion(currentTarget.value)} />
        </label>
        {zones.map((zone) => (
          <label key={zone}>
            <input type="checkbox" checked={zoneMarks.includes(zone)} onChange={() => toggleZone(zone)} />
            Hold what follows the mark “{zone}” until the page asks for it
          </label>
        ))}
      </details>
    </>
  );
}
