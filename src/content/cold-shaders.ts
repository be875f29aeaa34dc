/**
 * "Reload cold". The browser's program cache is keyed on the source, so a comment that no earlier load had
 * defeats it. The comment goes on last, which keeps the line numbers in errors, and beneath every other
 * wrapper, so neither the page, the capture nor a warm-up script sees it.
 */
import { type Method, Patcher } from './recorder/patcher.ts';

/** A frame with no response of its own dispatches this on its parent's `performance`. A cold parent cancels it. */
const COLD_QUESTION_EVENT = 'hitchscope:is-cold';

export function isParentCold(): boolean {
  try {
    const question = new Event(COLD_QUESTION_EVENT, { cancelable: true });
    return window.parent !== window && !window.parent.performance.dispatchEvent(question);
  } catch {
    // Another origin.
    return false;
  }
}

/** Call before the recorder starts. It lasts until `signal` aborts. */
export function makeShadersCold(signal: AbortSignal): void {
  // One for the whole document: a first-time visitor too pays less for a source that the page links twice.
  const comment = `\n// ${crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36)}\n`;
  const addComment = (native: Method): Method =>
    ({
      wrapper(this: unknown, ...args: unknown[]): unknown {
        if (typeof args[1] === 'string') args[1] += comment;
        return native.apply(this, args);
      },
    }).wrapper;
  const removeComment = (native: Method): Method =>
    ({
      wrapper(this: unknown, ...args: unknown[]): unknown {
        const source = native.apply(this, args);
        return typeof source === 'string' && source.endsWith(comment)
          ? source.slice(0, -comment.length)
          : source;
      },
    }).wrapper;

  const patcher = new Patcher();
  for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!api) continue;
    patcher.patch(api.prototype, 'shaderSource', addComment);
    patcher.patch(api.prototype, 'getShaderSource', removeComment);
  }
  performance.addEventListener(COLD_QUESTION_EVENT, (question) => question.preventDefault(), { signal });
  signal.addEventListener('abort', () => patcher.restore());
}
