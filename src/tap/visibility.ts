import { type CdpSession, evaluate } from './cdp-session.ts';

/** Runs in the page as source text. */
function hiddenOnceNot(wasHidden: boolean | null): Promise<boolean> | boolean {
  if (document.hidden !== wasHidden) return document.hidden;
  return new Promise((resolve) =>
    window.addEventListener('visibilitychange', () => resolve(document.hidden), {
      capture: true,
      once: true,
    }),
  );
}

/** Reports the top document's state and each change, from a world that it can't see. Resolves when it has gone. */
export async function watchVisibility(
  page: CdpSession,
  onChange: (isHidden: boolean) => void,
): Promise<void> {
  try {
    const { frameTree } = await page.send<{ frameTree: { frame: { id: string } } }>('Page.getFrameTree');
    const { executionContextId } = await page.send<{ executionContextId: number }>(
      'Page.createIsolatedWorld',
      {
        frameId: frameTree.frame.id,
        worldName: 'hitchscope',
      },
    );
    for (let isHidden: unknown = null; ;) {
      isHidden = await evaluate(page, `(${String(hiddenOnceNot)})(${String(isHidden)})`, executionContextId);
      if (typeof isHidden !== 'boolean') break;
      onChange(isHidden);
    }
  } catch {
    // It went while we asked.
  }
  // A document is hidden as it leaves, and its successor need not be.
  onChange(false);
}
