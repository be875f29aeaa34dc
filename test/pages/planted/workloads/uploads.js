// Every amount here is in bytes.

import { BYTE_LIMITS, inPieces, squareSidePx, touchedBytes } from './memory.js';

/** `source` is the tail of the arguments of `texImage2D`, after the internal format. */
function textureUpload(gl, ...source) {
  const texture = gl.createTexture();
  return {
    run() {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ...source);
    },
    undo: () => gl.deleteTexture(texture),
  };
}

function paintCanvas(sidePx) {
  const canvas = Object.assign(document.createElement('canvas'), { width: sidePx, height: sidePx });
  // Kept in main memory, so that the upload is a real transfer on every back end.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.fillStyle = 'teal';
  context.fillRect(0, 0, sidePx, sidePx);
  // Painting is put off until the pixels are needed.
  context.getImageData(0, 0, 1, 1);
  return canvas;
}

export const arrayTexture = inPieces(({ gl }, byteCount) => {
  const sidePx = squareSidePx(byteCount);
  return textureUpload(gl, sidePx, sidePx, 0, gl.RGBA, gl.UNSIGNED_BYTE, touchedBytes(byteCount));
});

export const canvasTexture = inPieces(({ gl }, byteCount) =>
  textureUpload(gl, gl.RGBA, gl.UNSIGNED_BYTE, paintCanvas(squareSidePx(byteCount))),
);

export const imageTexture = {
  ...BYTE_LIMITS,
  async prepare({ gl }, byteCount) {
    const image = new Image();
    // Loaded but not decoded, as most pages leave it: the upload pays for the decoding.
    await new Promise((resolve, reject) => {
      image.addEventListener('load', resolve);
      image.addEventListener('error', () => reject(new Error('The JPEG did not load.')));
      image.src = paintCanvas(squareSidePx(byteCount)).toDataURL('image/jpeg');
    });
    return textureUpload(gl, gl.RGBA, gl.UNSIGNED_BYTE, image);
  },
};

export const vertexBuffer = inPieces(({ gl }, byteCount) => {
  const bytes = touchedBytes(byteCount);
  const buffer = gl.createBuffer();
  return {
    run() {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
    },
    undo: () => gl.deleteBuffer(buffer),
  };
});
