import { COMMAND_EVENT, RECORDER_EVENT, type RecorderCommand, sendCommand } from './page-events.ts';
import { Recorder, type RecorderOptions } from './recorder/recorder.ts';

/** Starts a recorder that answers commands until it is told to stop. A second would count every call twice. */
export function startRecorder(options: RecorderOptions, onStop?: () => void): Recorder | undefined {
  if (sendCommand('ping')) return undefined;
  const recorder = new Recorder(options);
  const onCommand = (event: Event): void => {
    event.preventDefault();
    const command = (event as CustomEvent<RecorderCommand>).detail;
    if (command === 'sendLatestCalls') recorder.sendLatestCalls();
    if (command !== 'stop') return;
    performance.removeEventListener(COMMAND_EVENT, onCommand);
    recorder.stop();
    onStop?.();
  };
  performance.addEventListener(COMMAND_EVENT, onCommand);
  performance.addEventListener(
    RECORDER_EVENT,
    (event) => void Reflect.set(Object((event as CustomEvent).detail), 'recorder', recorder),
    { signal: recorder.signal },
  );
  return recorder;
}
