import type { Stack } from '../capture/model.ts';
import type { Position, StackFrame } from '../capture/schema.ts';
import { generatedFrames } from '../capture/stack-frames.ts';
import { isLinkHelper } from './link-helpers.ts';

/** Packages, package CDNs, and the folders and suffix under which pages keep others' code. */
const PACKAGE_URL =
  /\/(node_modules|vendor|third[-_]?party|examples\/jsm|three\/addons)\/|\/\/(unpkg\.com|esm\.sh|cdn\.jsdelivr\.net|cdnjs\.cloudflare\.com|cdn\.babylonjs\.com)\/|\.min\.m?js\b/i;
/** The engines' own bundles, where a page hosts them itself. */
const BUNDLE_URL =
  /\/(three|babylon|pixi|phaser|playcanvas|(maplibre|mapbox)-gl|cesium|(deck|luma)\.gl|canvaskit|skwasm|rive|regl|twgl|ogl)(\.(core|module|esm|max|webgpu|dev)|-(stable|dev|shared|full))*\.(m?js|wasm)\b/i;
/** In a project's sources such a folder is its own, but on a server it holds what was downloaded. */
const SERVED_LIBRARY_URL = /^(?!.*\/src\/).*\/libs?\//;
const WASM_URL = /^wasm:|\.wasm\b/;
/** No one writes a line this long, and in a minified file the line alone says nothing. */
const MINIFIED_COLUMN = 500;

export interface CallSite extends StackFrame {
  /** Such as `scene.ts:41`. */
  label: string;
  isLibrary: boolean;
}

export function fileName(url: string): string {
  const path = url.replace(/[?#].*/s, '');
  return url.startsWith('data:') ? url : path.slice(path.lastIndexOf('/') + 1) || '(index)';
}

function labelOf({ url, line, column }: Position): string {
  if (line === 0) return fileName(url);
  return `${fileName(url)}:${line}${column > MINIFIED_COLUMN ? `:${column}` : ''}`;
}

function isWasm({ generated }: StackFrame): boolean {
  return WASM_URL.test(generated.url);
}

/** V8 puts the module's name first. A build without names has only numbers. */
function wasmName({ functionName }: StackFrame): string {
  return functionName.replace(/^[^\s(<]*\.wasm\.|^\$?func\d+$/, '');
}

/** Innermost first, through source maps where they have been read. */
export function callSites(stack: Stack | undefined): CallSite[] {
  if (!stack) return [];
  const frames = stack.mappedFrames ?? generatedFrames(stack);
  // WebAssembly reaches WebGL through script that its compiler wrote.
  const glueUrl = frames.findIndex(isWasm) > 0 ? frames[0]!.generated.url : undefined;
  return frames.map((frame) => {
    const position = frame.original ?? frame.generated;
    const isLibrary =
      frame.isIgnored === true || PACKAGE_URL.test(position.url) || BUNDLE_URL.test(position.url);
    if (!isWasm(frame)) {
      const isOthers = !frame.original && (position.url === glueUrl || SERVED_LIBRARY_URL.test(position.url));
      return { ...frame, label: labelOf(position), isLibrary: isLibrary || isOthers };
    }
    const functionName = wasmName(frame);
    const label = functionName
      ? `${functionName.replace(/\(.*/s, '')} in ${labelOf(position)}`
      : labelOf(position);
    return { ...frame, functionName, label, isLibrary: isLibrary || !functionName };
  });
}

/**
 * The innermost line of the app's own code, short of a helper that builds all its programs; the engine's, where
 * the engine acted by itself.
 */
export function callSite(stack: Stack | undefined): CallSite | undefined {
  const sites = callSites(stack);
  const own = sites.filter(({ isLibrary }) => !isLibrary);
  return own.find((site) => !isLinkHelper(stack!.document, site)) ?? own[0] ?? sites[0];
}
