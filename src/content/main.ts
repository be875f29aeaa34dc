/**
 * Runs in the page's world at the start of every document. In a tab that is not armed, it only listens.
 * A hint starts the recorder at once, but its batches are held, and its hooks come off again, unless the
 * background confirms by sending a bridge.
 */
import { handOverAtPageHide, hasArmingHint, hasColdHint, hideArmingMetric } from './arming-hint.ts';
import { makeShadersCold } from './cold-shaders.ts';
import { startRecorder } from './commands.ts';
import { BATCH_EVENT, COMMAND_EVENT, LISTENING_EVENT, sendCommand } from './page-events.ts';

/** Counted in separate timers, so that a page which blocks for long while it loads doesn't use them up. */
const CONFIRMATION_CHECKS = 10;
const CONFIRMATION_CHECK_MS = 500;

/** Set while this script's recorder runs. */
let confirm: (() => void) | undefined;

function sendToBridge(batchJson: string): void {
  performance.dispatchEvent(new CustomEvent(BATCH_EVENT, { detail: batchJson }));
}

/** The background also injects this script into documents that are older than the extension. */
function hasPageRun(): boolean {
  return (
    document.scripts.length > 0 || (document.readyState !== 'loading' && Boolean(document.body?.firstChild))
  );
}

function record(isLate: boolean): void {
  const lifetime = new AbortController();
  let held: string[] | undefined = [];
  const send = (batchJson: string): void => (held ? void held.push(batchJson) : sendToBridge(batchJson));
  const isCold = !isLate && hasColdHint();
  if (isCold) makeShadersCold(lifetime.signal);
  const recorder = startRecorder({ isLate, isCold, send }, () => {
    lifetime.abort();
    confirm = undefined;
  });
  if (!recorder) return lifetime.abort();
  hideArmingMetric(recorder.patcher);
  confirm = () => {
    if (!held) return;
    const batches = held;
    held = undefined;
    batches.forEach(sendToBridge);
    handOverAtPageHide(lifetime.signal);
  };
  const { setTimeout } = recorder.platform;
  const awaitConfirmation = (checksLeft: number): void => {
    if (!held || lifetime.signal.aborted) return;
    if (checksLeft === 0) sendCommand('stop');
    else setTimeout(() => awaitConfirmation(checksLeft - 1), CONFIRMATION_CHECK_MS);
  };
  awaitConfirmation(CONFIRMATION_CHECKS);
}

performance.addEventListener(COMMAND_EVENT, (event) => {
  if ((event as CustomEvent).detail !== 'start') return;
  if (!confirm) record(hasPageRun());
  confirm?.();
});

if (hasArmingHint()) record(hasPageRun());
performance.dispatchEvent(new Event(LISTENING_EVENT));
