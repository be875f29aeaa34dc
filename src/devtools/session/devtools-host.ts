import browser from 'webextension-polyfill';
import { DebuggerWatch } from './debugger-watch.ts';
import { devtoolsSources, openInSources } from './devtools-sources.ts';
import type { SessionHost } from './session.ts';

export function devtoolsHost(): SessionHost {
  const { inspectedWindow } = browser.devtools;
  return {
    tabId: inspectedWindow.tabId,
    sources: devtoolsSources,
    showsHitches: true,
    openInSources,
    reload: (injectedScript) => inspectedWindow.reload({ injectedScript }),
    watchDebugger: (currentCapture) => void new DebuggerWatch(currentCapture),
  };
}
