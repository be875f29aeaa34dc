import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { counted } from '../../analysis/wording.ts';
import { changedParameters, SCORE_ROWS } from '../../report/simulation-text.ts';
import { POLICY_FILE_NAME, policyModule } from '../../tiers/policy-module.ts';
import { SYNTHETIC_TRACES } from '../../tiers/synthetic-traces.ts';
import { type Tier, TIERS } from '../../tiers/tiers.ts';
import { download } from '../save/download.ts';
import { usePanel } from '../state/panel-state.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { RangeChip } from '../widgets/range-chip.tsx';
import { type Notice, type SourceId, useSimulatorState } from './simulator-state.ts';

export function SimulatorBar(): JSX.Element {
  const state = useSimulatorState();
  const { viewport } = state;
  const picker = useRef<HTMLInputElement>(null);
  const [file, policy, sourceId] = [state.file.value, state.policyName.value, state.sourceId.value];
  const { isLive } = usePanel().session;
  const isGrowing = isLive && sourceId === 'live';
  const pick = (input: HTMLInputElement): void => {
    const [picked] = input.files ?? [];
    // Or the same file could not be picked again.
    if (picked) void state.openFile(picked).then(() => (input.value = ''));
  };
  return (
    <div class="bar">
      <select
        name="source"
        aria-label="Frames"
        value={sourceId}
        onChange={({ currentTarget }) => state.showSource(currentTarget.value as SourceId)}
      >
        <option value="live">{isLive ? 'This page' : 'This capture'}</option>
        {file && <option value="file">{file.name}</option>}
        <optgroup label="Synthetic">
          {Object.entries(SYNTHETIC_TRACES).map(([id, { label }]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </optgroup>
      </select>
      <ToolButton
        title="Open a saved capture, or a JSON array of frame times"
        onClick={() => picker.current!.click()}
      >
        Open…
      </ToolButton>
      <input
        ref={picker}
        type="file"
        accept=".hitchscope,.html,.json"
        hidden
        onChange={({ currentTarget }) => pick(currentTarget)}
      />
      <select
        name="start"
        aria-label="Start tier"
        value={state.conditions.value.start}
        onChange={({ currentTarget }) => state.setConditions({ start: currentTarget.value as Tier })}
      >
        {TIERS.toReversed().map((tier) => (
          <option key={tier} value={tier}>
            Start {tier}
          </option>
        ))}
      </select>
      <ToolButton
        title={
          isGrowing
            ? 'Show the whole recording (F), or follow the latest frames (L)'
            : 'Show the whole trace (F)'
        }
        isPressed={viewport.isFitted.value}
        onClick={() => (isGrowing && viewport.isFitted.value ? viewport.goLive() : viewport.fitAll())}
      >
        Fit all
      </ToolButton>
      {sourceId === 'live' && <RangeChip />}
      <span class="spacer" />
      <ToolButton
        title={`Search for the parameters of ${policy} that score best on these frames`}
        onClick={() => state.tune()}
      >
        Tune
      </ToolButton>
      <ToolButton
        title={`Save ${policy} with its parameters, as a TypeScript module for your app`}
        onClick={() => download(POLICY_FILE_NAME, policyModule(state.setup.value))}
      >
        Export
      </ToolButton>
    </div>
  );
}

function noticeText(notice: Notice): string {
  if (notice.kind === 'problem') return notice.text;
  if (notice.kind === 'tuning') return `Tuning ${notice.policy}…`;
  const { parameters, before, after, tried } = notice.tuning;
  const changed = changedParameters(notice.policy, parameters, notice.earlier);
  const [overBudget] = SCORE_ROWS;
  return changed.length === 0
    ? `None of ${counted(tried - 1, 'other set')} of parameters scores better for ${notice.policy}.`
    : `Tuned ${notice.policy}: ${changed.join(', ')}. Over budget ${overBudget!.text(before)} → ${overBudget!.text(after)}, modelled.`;
}

export function SimulatorNotice(): JSX.Element | null {
  const state = useSimulatorState();
  const notice = state.notice.value;
  if (!notice) return null;
  const canUndo = notice.kind === 'tuned' && notice.tuning.parameters !== notice.earlier;
  return (
    <div
      class="notice sim-notice"
      role="status"
      data-tone={notice.kind === 'problem' ? 'warning' : undefined}
    >
      <p>{noticeText(notice)}</p>
      {canUndo && (
        <ToolButton
          title="Go back to the earlier parameters"
          onClick={() => state.setParameters(notice.policy, notice.earlier)}
        >
          Undo
        </ToolButton>
      )}
      <ToolButton
        icon="close"
        title={notice.kind === 'tuning' ? 'Stop tuning' : 'Dismiss'}
        onClick={() => state.dismiss()}
      />
    </div>
  );
}
