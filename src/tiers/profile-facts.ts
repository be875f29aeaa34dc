import type { DeviceFacts } from './device-facts.ts';
import { type DeviceProfile, forcedLimit } from './profiles.ts';

/** What a page on the device `real` is told under a profile. WebGL and its limits are only ever lowered. */
export function factsUnder(profile: DeviceProfile, real: DeviceFacts): DeviceFacts {
  const webgl = Math.min(real.webgl, profile.webgl ?? 2) as DeviceFacts['webgl'];
  const maxTextureSize = Math.min(
    real.maxTextureSize ?? Infinity,
    forcedLimit(profile.limits, 'MAX_TEXTURE_SIZE', webgl === 2 ? 'webgl2' : 'webgl'),
  );
  return {
    cores: profile.cores ?? real.cores,
    memoryGb: profile.memoryGb ?? real.memoryGb,
    coarsePointer: profile.pointer ? profile.pointer === 'coarse' : real.coarsePointer,
    reducedMotion: profile.reducedMotion ?? real.reducedMotion,
    reducedData: profile.reducedData ?? real.reducedData,
    saveData: profile.reducedData ?? real.saveData,
    webgl,
    renderer: profile.gpu?.renderer ?? real.renderer,
    maxTextureSize: maxTextureSize === Infinity ? null : maxTextureSize,
    hasHighp: webgl === 1 && profile.precision === 'mediump' ? false : real.hasHighp,
  };
}
