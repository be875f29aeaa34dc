/**
 * Runs in the page's world at the start of every document, while any tab is armed. In the other tabs it
 * only listens. A hint starts the recorder at once, and the background's bridge confirms it.
 */
import { hasArmingHint, hasPageRun } from './arming-hint.ts';
import { COMMAND_EVENT, LISTENING_EVENT } from './page-events.ts';

/** A copy of this script that is already listening cancels it. */
const SECOND_COPY_EVENT = 'hitchscope:second-copy';

/** Unlike an import, this leaves the recorder's modules unevaluated until they are needed, and is still synchronous. */
function loadRecorder(): typeof import('./armed.ts') {
  return require('./armed.ts') as typeof import('./armed.ts');
}

// The background also injects this into documents that may have it already.
if (!hasPageRun() || performance.dispatchEvent(new Event(SECOND_COPY_EVENT, { cancelable: true }))) {
  performance.addEventListener(SECOND_COPY_EVENT, (event) => event.preventDefault());
  performance.addEventListener(COMMAND_EVENT, (event) => {
    if ((event as CustomEvent).detail === 'start') loadRecorder().confirmRecording();
  });

  if (hasArmingHint()) loadRecorder().record();
  performance.dispatchEvent(new Event(LISTENING_EVENT));
}
