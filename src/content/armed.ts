import { handOverAtPageHide, hasColdHint, hideArmingMetric } from './arming-hint.ts';
import { makeShadersCold } from './cold-shaders.ts';
import { startRecorder } from './commands.ts';
import { BATCH_EVENT, sendCommand } from './page-events.ts';

/** Counted in separate timers, so that a page which blocks for long while it loads doesn't use them up. */
const CONFIRMATION_CHECKS = 10;
const CONFIRMATION_CHECK_MS = 500;

/** Set while this script's recorder runs. */
let confirm: (() => void) | undefined;

function sendToBridge(batchJson: string): void {
  performance.dispatchEvent(new CustomEvent(BATCH_EVENT, { detail: batchJson }));
}

/** The background also injects this script into documents that were open before their tab was armed. */
function hasPageRun(): boolean {
  return (
    document.scripts.length > 0 || (document.readyState !== 'loading' && Boolean(document.body?.firstChild))
  );
}

/** Starts the recorder and holds its batches. Its hooks come off again unless `confirmRecording` follows. */
export function record(): void {
  const lifetime = new AbortController();
  let held: string[] | undefined = [];
  const send = (batchJson: string): void => (held ? void held.push(batchJson) : sendToBridge(batchJson));
  const isLate = hasPageRun();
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

/** A bridge has arrived, which the background sends only to armed tabs. */
export function confirmRecording(): void {
  if (!confirm) record();
  confirm?.();
}
