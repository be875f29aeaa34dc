import {
  handOverAtPageHide,
  hasColdHint,
  hasPageRun,
  hideArmingMetric,
  unlessConfirmed,
} from './arming-hint.ts';
import { makeShadersCold } from './cold-shaders.ts';
import { startRecorder } from './commands.ts';
import { BATCH_EVENT, sendCommand } from './page-events.ts';

/** Set while this script's recorder runs. */
let confirm: (() => void) | undefined;

function sendToBridge(batchJson: string): void {
  performance.dispatchEvent(new CustomEvent(BATCH_EVENT, { detail: batchJson }));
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
  const isSettled = (): boolean => !held || lifetime.signal.aborted;
  unlessConfirmed(recorder.platform.setTimeout, isSettled, () => sendCommand('stop'));
}

/** A bridge has arrived, which the background sends only to armed tabs. */
export function confirmRecording(): void {
  if (!confirm) record();
  confirm?.();
}
