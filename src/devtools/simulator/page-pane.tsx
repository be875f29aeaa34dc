import type { JSX } from 'preact';
import { counted, formatMs } from '../../analysis/wording.ts';
import { decisionTitle } from '../../report/simulation-text.ts';
import { PIXELS_PER_MEGAPIXEL, predictFrameMs } from '../../tiers/cost-fit.ts';
import type { Drive } from '../../tiers/drive.ts';
import { formatSeconds } from '../labels.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { WithCode } from '../widgets/with-code.tsx';
import { useSimulatorState } from './simulator-state.ts';

const DECISIONS_LISTED = 50;

function driveStatus({ setup, tier, changes, reversals, atTierMs, meanFrameMs }: Drive): string {
  const pace =
    meanFrameMs > 0 ? ` for ${formatSeconds(atTierMs, 0)}, at ${formatMs(meanFrameMs)} a frame` : '';
  return `${setup.policy} at ${tier}${pace}. ${counted(changes, 'change')}, ${counted(reversals.timesMs.length, 'reversal')}.${reversals.isHunting ? ' It hunts.' : ''}`;
}

/** Shows while the page is being changed, whichever pane is open. */
export function PageNotice(): JSX.Element | null {
  const { page } = useSimulatorState();
  const [task, problem, driven] = [page.task.value, page.problem.value, page.driven.value];
  if (!task && !problem) return null;
  const progress =
    task === 'driving' && driven
      ? `Driving the page: ${driveStatus(driven.drive)}`
      : `Calibrating: measurement ${page.steps.value.length + 1}. Keep the scene as it is.`;
  return (
    <div class="notice page-notice" role="status" data-tone={task ? undefined : 'warning'}>
      <p>{task ? progress : `Stopped. ${problem}`}</p>
      {task ? (
        <ToolButton title="Stop, and put the page back as it was" onClick={() => page.stop()}>
          Stop
        </ToolButton>
      ) : (
        <ToolButton icon="close" title="Dismiss" onClick={() => (page.problem.value = null)} />
      )}
    </div>
  );
}

function Measurements(): JSX.Element | null {
  const { page, conditions } = useSimulatorState();
  const [steps, calibration] = [page.steps.value, page.calibration.value];
  const fit = calibration?.fit;
  if (steps.length === 0) return null;
  return (
    <>
      <table class="sim-table calibration">
        <thead>
          <tr>
            {['Tier', 'Ratio', 'Megapixels', 'Measured', 'Model'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {steps.map(({ tier, isFurther, pixelRatio, pixels, frameMs, frames }, index) => (
            <tr key={index}>
              <th scope="row">{isFurther ? 'extra' : tier}</th>
              <td>{Number(pixelRatio.toFixed(2))}</td>
              <td>{(pixels / PIXELS_PER_MEGAPIXEL).toFixed(3)}</td>
              <td title={`The mean of ${counted(frames, 'frame')}`}>{formatMs(frameMs)}</td>
              <td>{fit ? formatMs(predictFrameMs(fit, pixels)) : '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {fit && (
        <p class="calibration-fit">
          A frame costs {formatMs(fit.fixedMs)}, and {formatMs(fit.msPerMegapixel)} a megapixel. The
          simulation {conditions.value.model.fit === fit ? 'now uses' : 'no longer uses'} this.
        </p>
      )}
      {calibration?.notes.map(({ id, text }) => (
        <p key={id} class="subtle" data-note={id}>
          <WithCode text={text} />
        </p>
      ))}
    </>
  );
}

function Driven(): JSX.Element | null {
  const { page } = useSimulatorState();
  const drive = page.driven.value?.drive;
  if (!drive) return null;
  const unlisted = drive.decisions.length - DECISIONS_LISTED;
  return (
    <>
      {page.task.value !== 'driving' && <p class="drive-status">When it stopped: {driveStatus(drive)}</p>}
      {drive.hasNoRoom && (
        <p class="subtle" data-note="no-room">
          At a pixel ratio of {Number(drive.pixelRatio.toFixed(2))}, no tier’s cap makes the canvas smaller.
          Force a profile in Device to raise the ratio, or lower the caps in Tiers.
        </p>
      )}
      <ul class="driven-decisions" aria-label="Decisions on the page, latest first">
        {drive.decisions
          .slice(-DECISIONS_LISTED)
          .toReversed()
          .map((decision) => (
            <li key={decision.atMs} class="sim-decision" data-kind={decision.kind}>
              {formatSeconds(decision.atMs)} <b>{decisionTitle(decision)}:</b> {decision.reason}.
              {decision.hasResized === false && <span class="subtle"> The canvas kept its size.</span>}
            </li>
          ))}
      </ul>
      {unlisted > 0 && <p class="subtle">And {counted(unlisted, 'earlier decision')}.</p>}
    </>
  );
}

export function PagePane(): JSX.Element {
  const { page, policyName, conditions } = useSimulatorState();
  const task = page.task.value;
  const button = (own: typeof task, label: string, start: () => Promise<void>): JSX.Element => (
    <button
      type="button"
      class="primary-button"
      data-task={own}
      disabled={task !== null && task !== own}
      onClick={() => (task ? page.stop() : void start())}
    >
      {task === own ? 'Stop' : label}
    </button>
  );
  return (
    <div class="scroller sim-pane">
      <p class="page-action">
        {button('calibrating', 'Calibrate', () => page.calibrate())}
        <span class="subtle">Fits the cost model by measuring the page at each tier.</span>
      </p>
      <Measurements />
      <p class="page-action">
        {button('driving', 'Drive the page', () => page.drive())}
        <span class="subtle">
          Lets {policyName.value} set the running page’s tier, from {conditions.value.start}.
        </span>
      </p>
      <Driven />
    </div>
  );
}
