/** The page's scripts as DevTools has them. Only Chromium has these calls, and they take callbacks. */
import { IS_FIREFOX } from '../../background/which-browser.ts';
import type { StackFrame } from '../../capture/schema.ts';
import { type SourceLoader, StackMapper } from '../../capture/stack-mapper.ts';
import { showSource } from '../source/source-dialog.tsx';
import { LoadedScripts } from './loaded-scripts.ts';

interface Resource {
  url: string;
  getContent(callback: (content: string | null) => void): void;
}

declare const chrome: {
  devtools: {
    inspectedWindow: { getResources?(callback: (resources: Resource[]) => void): void };
    panels: {
      openResource?(
        url: string,
        line: number,
        column: number,
        callback: (status?: { isError?: boolean }) => void,
      ): void;
    };
  };
};

async function fetchText(url: string): Promise<string | undefined> {
  const response = await fetch(url, { credentials: 'include', cache: 'no-cache', redirect: 'error' });
  return response.ok ? response.text() : undefined;
}

/** Firefox gives no script's text, so there it is fetched again. Pages outside DevTools may share this chunk. */
const loadedScripts = IS_FIREFOX && chrome.devtools ? new LoadedScripts() : undefined;

export const devtoolsSources: SourceLoader = {
  async loadScript(url) {
    const { inspectedWindow } = chrome.devtools;
    if (loadedScripts) return (await loadedScripts.has(url)) ? fetchText(url) : undefined;
    const resources = await new Promise<Resource[]>((resolve) => inspectedWindow.getResources?.(resolve));
    const resource = resources.findLast((candidate) => candidate.url === url);
    return (
      resource && ((await new Promise<string | null>((resolve) => resource.getContent(resolve))) ?? undefined)
    );
  },

  loadMap: fetchText,
};

/** Opens the original file; the script that ran, if DevTools has no source map for it. */
export function openInSources(frame: StackFrame): void {
  const { original, generated } = frame;
  const { panels } = chrome.devtools;
  // Nothing lets an extension open Firefox's Debugger at a line.
  if (!panels.openResource)
    return showSource(frame, new StackMapper(devtoolsSources).loadScript(generated.url));
  const { url, line, column } = original ?? generated;
  panels.openResource(url, Math.max(0, line - 1), Math.max(0, column - 1), (status) => {
    if (status?.isError && original) openInSources({ functionName: '', generated });
  });
}
