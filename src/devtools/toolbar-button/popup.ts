/** Opened by the second click on the toolbar button. If it is closed before it is through, recording goes on. */
import { pageLimits } from '../../analysis/limits.ts';
import { messageOf } from '../../message-of.ts';
import { saveReport } from '../save/save-report.ts';
import { LiveSession } from '../session/live-session.ts';
import { tabHost } from './tab-host.ts';

const STAGES = { inspecting: 'Inspecting a frame. Keep this open…', writing: 'Writing the report…' };

const status = document.querySelector('[role="status"]')!;
const session = new LiveSession(tabHost(Number(new URLSearchParams(location.search).get('tab'))));

/** Resolves to what to tell the user. */
async function save(): Promise<string> {
  await session.catchUp();
  const { capture } = session;
  const page = capture.documents.findLast(({ realm }) => realm === 'page');
  const [workerLimit] = page ? pageLimits(capture, page) : [];
  const workerNote = workerLimit ? ` ${workerLimit.text} The DevTools panel can record it.` : '';
  if (capture.contexts.length === 0) {
    const why = session.problem.value
      ? `This page can’t be recorded: ${session.problem.value}`
      : 'No WebGL or Canvas 2D drawing was seen.';
    return `Recording has stopped, with nothing to save.${workerNote || ` ${why}`}`;
  }
  await saveReport(session, { onStage: (stage) => (status.textContent = STAGES[stage]) });
  return `Recording has stopped, and the report is in your downloads.${workerNote}`;
}

save()
  .catch(
    (error: unknown) =>
      `The report could not be saved: ${messageOf(error)} The recording is among the recent captures.`,
  )
  .then((outcome) => {
    session.end();
    status.textContent = outcome;
  }, reportError);
