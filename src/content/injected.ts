/** The recorder as a debugger injects it, into a document or a worker. Batches leave through a binding. */
import { startRecorder } from './commands.ts';
import { LeasedOutbox } from './leased-outbox.ts';
import { BATCH_BINDING, type BindingOptions } from './page-events.ts';

type Binding = ((batchJson: string) => void) & BindingOptions;

function start(binding: Binding): void {
  const isLate = binding.isLate ?? false;
  if (binding.isLeased) return LeasedOutbox.connect(binding, (send) => startRecorder({ isLate, send }));
  const recorder = startRecorder({ isLate, send: binding });
  // DevTools has moved on to the next document by the time this one hears `pagehide`.
  if (recorder) globalThis.addEventListener('beforeunload', () => recorder.prepareToLeave());
}

const binding = Reflect.get(globalThis, BATCH_BINDING) as Binding | undefined;
Reflect.deleteProperty(globalThis, BATCH_BINDING);
if (binding) start(binding);
