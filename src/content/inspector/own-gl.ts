import type { ContextRecorder } from '../recorder/context.ts';
import { defaultPacking, PACK_PARAMETERS } from '../recorder/gl-enums.ts';
import type { Patcher } from '../recorder/patcher.ts';

/** On WebGL 1 it has only that version's members, and those of the extensions that the page has enabled. */
export interface OwnGl extends WebGL2RenderingContext {
  /** The context has been lost since, so objects that were made through this must not be used or deleted. */
  isStale(): boolean;
  hasIndexedState(): boolean;
}

const EXTENSION_SUFFIX = /_?(OES|ANGLE|WEBGL|EXT)$/;

/**
 * A context's methods and constants, past the recorder's wrappers so that nothing of ours is counted.
 * Extension members go by their WebGL 2 names.
 */
export function ownGl(patcher: Patcher, context: ContextRecorder): OwnGl {
  const { gl, extensions } = context;
  const members: Record<string, unknown> = {};
  for (const owner of [gl, ...extensions.values()]) {
    const descriptors = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(owner) as object);
    for (const [name, { value }] of Object.entries(descriptors)) {
      if (name === 'constructor' || value === undefined) continue;
      members[name.replace(EXTENSION_SUFFIX, '')] ??=
        typeof value === 'function'
          ? patcher.unwrapped(owner as Record<string, unknown>, [name])[name]
          : value;
    }
  }
  const own = members as unknown as OwnGl;
  const { getParameter, isContextLost } = own;
  const { lossCount } = context;
  own.isStale = () => context.lossCount !== lossCount || isContextLost();
  own.hasIndexedState = () => context.state.hasIndexedState;
  own.getParameter = (name): unknown =>
    PACK_PARAMETERS.includes(name) && !context.isPreexisting && context.resources.hasDefaultPacking
      ? defaultPacking(name)
      : getParameter(name);
  return own;
}
