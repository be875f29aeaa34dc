// For raw/loop.html: asks for the largest texture, holds 268 MB of smaller ones for a while, and frees them.
void (async () => {
  const { gl } = scene;
  const side = Math.min(2048, gl.getParameter(gl.MAX_TEXTURE_SIZE));
  const textures = Array.from({ length: 16 }, () => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, side, side);
    return texture;
  });
  // Memory is sampled once a batch.
  await sleep(1200);
  for (const texture of textures) gl.deleteTexture(texture);
  window.isDone = true;
})();
