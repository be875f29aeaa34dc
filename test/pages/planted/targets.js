/** A framebuffer with one colour texture. */
export function createTarget(gl) {
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();

  function whileBound(work) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    work();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  function allocate(widthPx, heightPx) {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, widthPx, heightPx, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    whileBound(() => {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      // Drivers put off finding the memory until it is written.
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
  }

  function dispose() {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }

  return { allocate, whileBound, dispose };
}
