import type { Stack } from '../capture/model.ts';
import type { Position, StackFrame } from '../capture/schema.ts';
import { generatedFrames } from '../capture/stack-frames.ts';

/** Packages, package CDNs, and the engines' own bundles where a page hosts them itself. */
const LIBRARY_URL =
  /\/node_modules\/|\/\/(unpkg\.com|esm\.sh|cdn\.jsdelivr\.net|cdnjs\.cloudflare\.com|cdn\.babylonjs\.com)\/|\/(three|babylon|pixi|phaser|playcanvas|maplibre-gl|cesium)(\.(core|module|min|esm|max|webgpu)|-stable)*\.m?js\b/i;

export interface CallSite extends StackFrame {
  /** Such as `scene.ts:41`. */
  label: string;
  isLibrary: boolean;
}

export function fileName(url: string): string {
  const path = url.replace(/[?#].*/s, '');
  return url.startsWith('data:') ? url : path.slice(path.lastIndexOf('/') + 1) || '(index)';
}

function labelOf({ url, line }: Position): string {
  return line > 0 ? `${fileName(url)}:${line}` : fileName(url);
}

/** Innermost first, through source maps where they have been read. */
export function callSites(stack: Stack | undefined): CallSite[] {
  if (!stack) return [];
  return (stack.mappedFrames ?? generatedFrames(stack)).map((frame) => {
    const position = frame.original ?? frame.generated;
    return {
      ...frame,
      label: labelOf(position),
      isLibrary: frame.isIgnored === true || LIBRARY_URL.test(position.url),
    };
  });
}

/** The innermost line of the app's own code; the engine's, where the engine acted by itself. */
export function callSite(stack: Stack | undefined): CallSite | undefined {
  const sites = callSites(stack);
  return sites.find(({ isLibrary }) => !isLibrary) ?? sites[0];
}
