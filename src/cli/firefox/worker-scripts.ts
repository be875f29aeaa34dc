/**
 * BiDi lists a page's workers, but can neither hold one at its start nor run script in it. Firefox's own
 * worker debugger can, and is what its DevTools use. It takes three scripts, which run with the browser's
 * rights and so are source text:
 *
 *   browser window ── each content process ── the debugger's global, in each worker's thread
 *
 * The page's `Worker`, URLs and responses are untouched. Messages going up are `WorkerMessage`s.
 */
import { INJECTED_RECORDER_URL } from '../../capture/stack-frames.ts';
import { BATCH_BINDING, commandExpression } from '../../content/page-events.ts';
import { TAB_OF_CONTEXT } from './bidi.ts';

export type WorkerMessage =
  | { type: 'started' | 'evaluated' | 'closed'; workerId: string }
  | { type: 'batch'; workerId: string; batchJson: string };

/** The worker and its debugger can't call each other's functions, but one can listen to the other's events. */
const MAKE_OUTBOX = `((outbox, dispatch, Event) => {
  globalThis.${BATCH_BINDING} = (batchJson) => {
    outbox.batchJson = batchJson;
    dispatch.call(outbox, new Event('batch'));
  };
  return outbox;
})(new EventTarget(), EventTarget.prototype.dispatchEvent, Event)`;

/**
 * The recorder starts when the worker's first script has been compiled: any sooner, `location` is still
 * empty, and would stay so. The debugger then lets go, since it would keep WebAssembly from being optimised.
 */
export function debuggerScript(recorderSource: string): string {
  return `'use strict';
const observer = new Debugger();
const worker = observer.addDebuggee(global);
const evaluate = (source) => worker.executeInGlobal(source, { url: '${INJECTED_RECORDER_URL}' })?.return;
const tell = (message) => postMessage(JSON.stringify(message));
const pending = [];
observer.onNewScript = () => {
  observer.onNewScript = undefined;
  observer.removeAllDebuggees();
  const outbox = evaluate(${JSON.stringify(MAKE_OUTBOX)});
  addEventListener.call(outbox.unsafeDereference(), 'batch', () =>
    tell({ type: 'batch', batchJson: outbox.getOwnPropertyDescriptor('batchJson').value }),
  );
  [${JSON.stringify(recorderSource)}, ...pending].forEach(evaluate);
};
addEventListener('message', ({ data }) => {
  const { source, needsAnswer } = JSON.parse(data);
  if (observer.onNewScript) pending.push(source);
  else evaluate(source);
  if (needsAnswer) tell({ type: 'evaluated' });
});
tell({ type: 'started' });`;
}

/** `name` is both the host of the scripts' `resource:` URLs and the name of the messages between processes. */
const PROCESS_SCRIPT = `(name, browserId) => {
  const manager = Cc['@mozilla.org/dom/workers/workerdebuggermanager;1'].getService(Ci.nsIWorkerDebuggerManager);
  const workers = new Set();
  const windowOf = (worker) => (worker.parent ? windowOf(worker.parent) : worker.window);
  const watcher = {
    onRegister(worker) {
      if (worker.type !== Ci.nsIWorkerDebugger.TYPE_DEDICATED || worker.isChrome) return;
      const owner = windowOf(worker);
      if (owner?.browsingContext.browserId !== browserId) return;
      const { document } = owner;
      // A hidden tab stops its workers' frames, which from inside one looks like a stall.
      const tellSight = () => {
        const source = document.hidden ? ${JSON.stringify(commandExpression('hidden'))} : ${JSON.stringify(commandExpression('shown'))};
        worker.postMessage(JSON.stringify({ source }));
      };
      const workerId = worker.id;
      const tell = (message) => sendAsyncMessage(name, JSON.stringify({ ...message, workerId }));
      workers.add(worker);
      worker.setDebuggerReady(false);
      worker.addListener({
        onMessage(json) {
          const message = JSON.parse(json);
          if (message.type === 'started') worker.setDebuggerReady(true);
          tell(message);
        },
        onError: () => worker.setDebuggerReady(true),
        onClose() {
          workers.delete(worker);
          if (!Cu.isDeadWrapper(document)) document.removeEventListener('visibilitychange', tellSight);
          tell({ type: 'closed' });
        },
      });
      worker.initialize('resource://' + name + '/debugger.js');
      document.addEventListener('visibilitychange', tellSight);
      tellSight();
    },
    onUnregister() {},
  };
  manager.addListener(watcher);
  addMessageListener(name, function take({ data: source }) {
    const request = JSON.stringify({ source, needsAnswer: true });
    if (source !== null) return workers.forEach((worker) => worker.postMessage(request));
    manager.removeListener(watcher);
    removeMessageListener(name, take);
  });
}`;

/** Of the whole profile, a sandboxed content process may read little but the folder `chrome`. */
export const START_WATCHING = `async (name, contextId, debuggerScript, tell) => {
  const { browserId } = ${TAB_OF_CONTEXT}(contextId).linkedBrowser;
  const folder = await IOUtils.getDirectory(PathUtils.profileDir, 'chrome', name);
  const processScript = '(' + ${JSON.stringify(PROCESS_SCRIPT)} + ')(...' + JSON.stringify([name, browserId]) + ')';
  await IOUtils.writeUTF8(PathUtils.join(folder.path, 'debugger.js'), debuggerScript);
  await IOUtils.writeUTF8(PathUtils.join(folder.path, 'process.js'), processScript);
  const resources = Services.io.getProtocolHandler('resource').QueryInterface(Ci.nsIResProtocolHandler);
  resources.setSubstitution(name, Services.io.newFileURI(folder));
  Services.ppmm.addMessageListener(name, ({ data }) => tell(data));
  Services.ppmm.loadProcessScript('resource://' + name + '/process.js', true);
}`;

export const EVALUATE_IN_WORKERS = '(name, source) => Services.ppmm.broadcastAsyncMessage(name, source)';

export const STOP_WATCHING = `(name) => {
  Services.ppmm.removeDelayedProcessScript('resource://' + name + '/process.js');
  Services.ppmm.broadcastAsyncMessage(name, null);
  return IOUtils.remove(PathUtils.join(PathUtils.profileDir, 'chrome', name), { recursive: true });
}`;
