// These block because of what they read, never because of heavy draws queued before them:
// a read that waits for GPU load would have two right answers.

import { createTarget } from '../targets.js';
import { inPieces, squareSidePx, touchedBytes } from './memory.js';

/** Amount: bytes. */
export const readTarget = inPieces(({ gl }, byteCount) => {
  const sidePx = squareSidePx(byteCount);
  const pixels = touchedBytes(byteCount);
  const target = createTarget(gl);
  target.allocate(sidePx, sidePx);
  const read = (readPx) =>
    target.whileBound(() => gl.readPixels(0, 0, readPx, readPx, gl.RGBA, gl.UNSIGNED_BYTE, pixels));
  // Makes the driver do the allocation and the clear now.
  read(1);
  return { run: () => read(sidePx), undo: target.dispose };
});

/** Amount: calls, of one pixel each. No single one is slow. */
export const pickPixels = {
  trialAmount: 200,
  maxAmount: 5000,
  prepare({ gl }, readCount) {
    const pixel = new Uint8Array(4);
    return {
      run() {
        for (let read = 0; read < readCount; read++) {
          gl.readPixels(read % 100, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        }
      },
    };
  },
};

/** Amount: bytes. */
export const readBuffer = inPieces(({ gl }, byteCount) => {
  const bytes = touchedBytes(byteCount);
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
  gl.bufferData(gl.COPY_READ_BUFFER, bytes, gl.STATIC_DRAW);
  return {
    run() {
      gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
      gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
    },
    undo: () => gl.deleteBuffer(buffer),
  };
});
