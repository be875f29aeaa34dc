/** The recorder as the CLI injects it, before the page's scripts. Batches leave through a DevTools binding. */
import { startRecorder } from './commands.ts';
import { BATCH_BINDING } from './page-events.ts';

const send = Reflect.get(window, BATCH_BINDING) as ((batchJson: string) => void) | undefined;
Reflect.deleteProperty(window, BATCH_BINDING);
const recorder = send && startRecorder({ isLate: false, send });
// DevTools has moved on to the next document by the time this one hears `pagehide`.
if (recorder) window.addEventListener('beforeunload', () => recorder.prepareToLeave());
