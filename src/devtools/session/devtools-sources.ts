/** The page's scripts as DevTools has them. Only Chromium has these calls, and they take callbacks. */
import type { StackFrame } from '../../capture/schema.ts';
import type { SourceLoader } from '../../capture/stack-mapper.ts';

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

export const devtoolsSources: SourceLoader = {
  async loadScript(url) {
    const { inspectedWindow } = chrome.devtools;
    if (!inspectedWindow.getResources) return undefined;
    const resources = await new Promise<Resource[]>((resolve) => inspectedWindow.getResources?.(resolve));
    const resource = resources.findLast((candidate) => candidate.url === url);
    return (
      resource && ((await new Promise<string | null>((resolve) => resource.getContent(resolve))) ?? undefined)
    );
  },

  async loadMap(url) {
    const response = await fetch(url, { credentials: 'include', cache: 'no-cache', redirect: 'error' });
    return response.ok ? response.text() : undefined;
  },
};

/** Opens the original file; the script that ran, if DevTools has no source map for it. */
export function openInSources({ original, generated }: StackFrame): void {
  const { url, line, column } = original ?? generated;
  chrome.devtools.panels.openResource?.(url, Math.max(0, line - 1), Math.max(0, column - 1), (status) => {
    if (status?.isError && original) openInSources({ functionName: '', generated });
  });
}
