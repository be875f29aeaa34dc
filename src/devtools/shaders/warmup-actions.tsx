import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RecordedDocument } from '../../capture/model.ts';
import { buildWarmupList, zoneAt } from '../../warmup/build-list.ts';
import { warmupListAsJson } from '../../warmup/list.ts';
import type { ListOptions } from '../../warmup/merge.ts';
import { WARMUP_RUNTIME_TEXT } from '../../warmup/runtime-text.ts';
import { buildWarmupScript } from '../../warmup/script.ts';
import type { WarmupList } from '../../warmup/types.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';
import { download } from './download.ts';
import { loadBefore, hadWarmup } from './page-load.ts';

const MAX_ZONES_OFFERED = 24;

/** The marks after which something was first drawn. */
function zonesOf({ marks, pipelines }: RecordedDocument): string[] {
  const names = pipelines.flatMap(({ atMs }) => zoneAt(marks, atMs) || []);
  return [...new Set(names)].slice(0, MAX_ZONES_OFFERED);
}

function whyNoTrial({ realm, isAttachedLate }: RecordedDocument): string | null {
  if (isAttachedLate)
    return 'Recording began after this page had started, so its earlier programs can’t be listed. Reload first.';
  return realm === 'frame'
    ? 'DevTools can put a script only into the top page. Open this frame in a tab of its own, or use hitchscope record --warmup.'
    : null;
}

export function WarmupActions(): JSX.Element {
  const panel = usePanel();
  const { capture, document } = useScope();
  const [appVersion, setAppVersion] = useState('');
  const [zoneMarks, setZoneMarks] = useState<string[]>([]);
  const zones = zonesOf(document);
  const obstacle = whyNoTrial(document);

  /** After a trial, what it missed is added to what it was given. */
  function listWith(options: ListOptions): WarmupList {
    const loads = [hadWarmup(document) ? loadBefore(capture, document) : undefined, document];
    return buildWarmupList([{ contexts: loads.flatMap((load) => load?.contexts ?? []) }], options);
  }
  const exported = (): WarmupList => listWith({ appVersion: appVersion.trim() || undefined, zoneMarks });
  const toggleZone = (zone: string): void =>
    setZoneMarks(
      zoneMarks.includes(zone) ? zoneMarks.filter((other) => other !== zone) : [...zoneMarks, zone],
    );

  return (
    <>
      <div class="warmup-actions">
        {!obstacle && (
          <PrimaryButton
            onClick={() => panel.reloadCold(buildWarmupScript(listWith({}), WARMUP_RUNTIME_TEXT))}
          >
            Try with warm-up
          </PrimaryButton>
        )}
        <ToolButton
          title="Save one self-contained script, to load before the engine"
          onClick={() => download('warmup.js', buildWarmupScript(exported(), WARMUP_RUNTIME_TEXT))}
        >
          Export script
        </ToolButton>
        <ToolButton
          title="Save the pipeline list, to merge with others or to give to hitchscope/warmup"
          onClick={() => download('pipelines.json', warmupListAsJson(exported()))}
        >
          Export list
        </ToolButton>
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
