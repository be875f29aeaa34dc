// What a page can learn of its device, by every route. As a classic script in the head, it runs first.
window.readDevice = () => {
  const matches = (query) => matchMedia(query).matches;
  const describe = (type) => {
    const gl = document.createElement('canvas').getContext(type);
    if (!gl) return null;
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    const described = {
      renderer: gl.getParameter(info.UNMASKED_RENDERER_WEBGL),
      maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
      units: gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS),
      hasHighp: gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT).precision > 0,
      listsS3tc: gl.getSupportedExtensions().includes('WEBGL_compressed_texture_s3tc'),
      givesS3tc: gl.getExtension('webgl_compressed_texture_S3TC') !== null,
      error: gl.getError(),
    };
    gl.getExtension('WEBGL_lose_context').loseContext();
    return described;
  };
  return {
    cores: navigator.hardwareConcurrency,
    memoryGb: navigator.deviceMemory,
    pixelRatio: devicePixelRatio,
    ratioAgrees: matches(
      `(resolution: ${devicePixelRatio}dppx) and (-webkit-min-device-pixel-ratio: ${devicePixelRatio})`,
    ),
    isCoarse: matches('screen and (pointer: coarse) and (not (hover)) and (max-width: 9999px)'),
    hasTouch: navigator.maxTouchPoints > 0 && 'ontouchstart' in window,
    reducedMotion: matches('(prefers-reduced-motion)'),
    reducedData: matches('(prefers-reduced-data: reduce)') && navigator.connection.saveData,
    system: /Android|Windows|X11/.exec(navigator.userAgent)?.[0],
    platform: navigator.platform,
    hints: `${navigator.userAgentData.platform} ${navigator.userAgentData.mobile}`,
    webgl: describe('webgl'),
    webgl2: describe('webgl2'),
  };
};
