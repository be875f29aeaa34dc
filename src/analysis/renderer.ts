import type { Context } from '../capture/model.ts';

const SOFTWARE_RENDERERS = /SwiftShader|llvmpipe|softpipe|Basic Render Driver/i;

/** Null where the renderer is unknown. */
export function isSoftwareRendered({ renderer }: Context): boolean | null {
  return renderer === null ? null : SOFTWARE_RENDERERS.test(renderer);
}
