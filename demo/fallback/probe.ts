import type { DeviceFacts } from '../../src/tiers/device-facts.ts';

/** Asks a canvas of its own, since a canvas keeps its first kind of context. */
export function probeDevice(): DeviceFacts {
  const canvas = document.createElement('canvas');
  const webgl2 = canvas.getContext('webgl2');
  const gl = webgl2 ?? canvas.getContext('webgl');
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  const { deviceMemory, connection } = navigator as {
    deviceMemory?: number;
    connection?: { saveData?: boolean };
  };
  const facts: DeviceFacts = {
    cores: navigator.hardwareConcurrency,
    memoryGb: deviceMemory ?? null,
    coarsePointer: matchMedia('(pointer: coarse)').matches,
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    reducedData: matchMedia('(prefers-reduced-data: reduce)').matches,
    saveData: connection?.saveData ?? null,
    webgl: webgl2 ? 2 : gl ? 1 : 0,
    renderer: gl && (gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) as string),
    maxTextureSize: gl && (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number),
    hasHighp: gl && Boolean(gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision),
  };
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return facts;
}
