import { trackListeners } from './override/page-listeners.ts';
import {
  answerScripts,
  COMMAND_EVENT,
  RECORDER_EVENT,
  RECORDER_STARTED_EVENT,
  type RecorderCommand,
  sendCommand,
} from './page-events.ts';
import { realm } from './realm.ts';
import { guarded } from './recorder/faults.ts';
import { Recorder, type RecorderOptions } from './recorder/recorder.ts';

const SCREENSHOT_MS = 700;

/** Starts a recorder that answers commands until it is told to stop. A second would count every call twice. */
export function startRecorder(options: RecorderOptions, onStop?: () => void): Recorder | undefined {
  if (sendCommand('ping')) return undefined;
  const recorder = new Recorder(options);
  if (realm() !== 'worker') trackListeners(recorder.patcher, recorder.signal);
  const onCommand = guarded((event: Event) => {
    event.preventDefault();
    const command = (event as CustomEvent<RecorderCommand>).detail;
    if (command === 'sendLatestCalls') recorder.sendLatestCalls();
    if (command === 'pose') recorder.platform.setTimeout(recorder.clock.markInspected(), SCREENSHOT_MS);
    if (command === 'flush') recorder.sendNow();
    if (command === 'hidden' || command === 'shown') recorder.clock.setOutOfSight(command === 'hidden');
    if (command !== 'stop') return;
    performance.removeEventListener(COMMAND_EVENT, onCommand);
    recorder.stop();
    onStop?.();
  });
  performance.addEventListener(COMMAND_EVENT, onCommand);
  answerScripts(RECORDER_EVENT, 'recorder', () => recorder, recorder.signal);
  performance.dispatchEvent(new Event(RECORDER_STARTED_EVENT));
  return recorder;
}
