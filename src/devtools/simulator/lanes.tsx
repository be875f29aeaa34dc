import type { JSX } from 'preact';
import { firstIndexWhere } from '../../capture/timeline.ts';
import type { AppController } from '../../tiers/app-controller.ts';
import { POLICY_NAMES } from '../../tiers/catalogue.ts';
import type { TimeAxis } from '../chart/time-axis.ts';
import { onKeys } from '../widgets/keys.ts';
import type { PlottedRun } from './plotted-run.ts';
import { scaleText } from './readings.ts';
import { useSimulatorState } from './simulator-state.ts';

/** Closer marks would hide each other, and an hour can hold thousands. */
const MIN_GAP_PX = 3;
const MIN_LABEL_PX = 44;

/** Those in view, at most one for every few pixels. */
function thinned<Item extends { atMs: number }>(items: readonly Item[], axis: TimeAxis): Item[] {
  const after = (atMs: number): Item | undefined => items[firstIndexWhere(items, (item) => item.atMs > atMs)];
  const shown: Item[] = [];
  for (
    let item = after(axis.visible.startMs);
    item && axis.shows(item.atMs);
    item = after(item.atMs + MIN_GAP_PX * axis.msPerPx)
  )
    shown.push(item);
  return shown;
}

interface SpansProps {
  axis: TimeAxis;
  changes: readonly { atMs: number }[];
  /** `level` is from 0 to 1. */
  stateAt: (atMs: number) => { label: string; level: number };
}

function Spans({ axis, changes, stateAt }: SpansProps): JSX.Element {
  const lastMs = useSimulatorState().viewport.extent.value.endMs;
  const startsMs = [axis.visible.startMs, ...thinned(changes, axis).map(({ atMs }) => atMs)];
  return (
    <>
      {startsMs.map((startMs, index) => {
        const endMs = startsMs[index + 1] ?? lastMs;
        const { label, level } = stateAt((startMs + endMs) / 2);
        const isWide = axis.leftPx(endMs) - axis.leftPx(startMs) >= MIN_LABEL_PX;
        return (
          <span
            key={index}
            class="sim-span"
            title={label}
            style={{ ...axis.styleFor({ startMs, endMs }), '--level': level }}
          >
            {isWide && label}
          </span>
        );
      })}
    </>
  );
}

function PolicyLane({ run, axis }: { run: PlottedRun; axis: TimeAxis }): JSX.Element {
  const state = useSimulatorState();
  const { setup, changes, decisions } = run.simulation;
  const isSelected = setup.policy === state.policyName.value;
  const stateAt: SpansProps['stateAt'] = (atMs) => {
    const tier = run.tierAt(atMs);
    return { label: tier, level: { low: 0, medium: 0.5, high: 1 }[tier] };
  };
  return (
    <div
      class="sim-lane"
      role="radio"
      aria-label={setup.policy}
      data-policy={setup.policy}
      aria-checked={isSelected}
      tabIndex={isSelected ? 0 : -1}
      onClick={() => (state.policyName.value = setup.policy)}
    >
      <span class="sim-lane-name">{setup.policy}</span>
      <span class="sim-track">
        <Spans axis={axis} changes={changes} stateAt={stateAt} />
        {thinned(decisions, axis).map(({ atMs, kind, reason }) => (
          <span
            key={atMs}
            class="sim-mark"
            data-kind={kind}
            title={reason}
            style={{ left: `${axis.leftPx(atMs)}px` }}
          />
        ))}
      </span>
    </div>
  );
}

function AppLane({ app, axis }: { app: AppController; axis: TimeAxis }): JSX.Element {
  const stateAt: SpansProps['stateAt'] = (atMs) => {
    const scale = app.scaleBefore(atMs);
    return { label: scaleText(scale), level: Math.max(0, Math.min(1, 2 * scale - 1)) };
  };
  return (
    <div
      class="sim-lane"
      data-policy="app"
      title="The app’s own render scale, inferred from its canvas’s resizes"
    >
      <span class="sim-lane-name">app (inferred)</span>
      <span class="sim-track">
        <Spans axis={axis} changes={app.steps} stateAt={stateAt} />
      </span>
    </div>
  );
}

/** Each policy's tier over time. They also pick the policy that the chart and the panes show. */
export function Lanes({ axis }: { axis: TimeAxis }): JSX.Element {
  const state = useSimulatorState();
  const app = state.appController;
  const step = (by: number) => (event: KeyboardEvent) => {
    const index =
      (POLICY_NAMES.indexOf(state.policyName.value) + by + POLICY_NAMES.length) % POLICY_NAMES.length;
    state.policyName.value = POLICY_NAMES[index]!;
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  };
  return (
    <>
      <div
        role="radiogroup"
        aria-label="Policy"
        onKeyDown={onKeys({
          ArrowUp: step(-1),
          ArrowLeft: step(-1),
          ArrowDown: step(1),
          ArrowRight: step(1),
        })}
      >
        {state.runs.value.map((run) => (
          <PolicyLane key={run.simulation.setup.policy} run={run} axis={axis} />
        ))}
      </div>
      {app && <AppLane app={app} axis={axis} />}
    </>
  );
}
