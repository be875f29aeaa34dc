const BYTES_PER_PIXEL = 4;

const MEGABYTE = 2 ** 20;
/** A 4096 by 4096 picture. Above this, finding fresh memory makes the cost erratic. */
const MAX_PIECE_BYTES = 64 * MEGABYTE;

export const BYTE_LIMITS = { trialAmount: 32 * MEGABYTE, maxAmount: 256 * MEGABYTE };

/** Makes a workload of bytes repeat itself, in equal pieces, where one large call is too quick. */
export function inPieces(preparePiece) {
  return {
    trialAmount: BYTE_LIMITS.trialAmount,
    maxAmount: 32 * MAX_PIECE_BYTES,
    prepare(stage, byteCount) {
      const pieceCount = Math.ceil(byteCount / MAX_PIECE_BYTES);
      const { run, undo } = preparePiece(stage, Math.floor(byteCount / pieceCount));
      return {
        run() {
          for (let piece = 0; piece < pieceCount; piece++) run();
        },
        undo,
      };
    },
  };
}

let heap = new Uint8Array(0);

/** Memory that has been written already, so that a plant pays for no page faults in script. */
export function touchedBytes(byteCount) {
  if (heap.length < byteCount) heap = new Uint8Array(byteCount).fill(127);
  return heap.subarray(0, byteCount);
}

/** The side of a square RGBA picture of about that many bytes. */
export function squareSidePx(byteCount) {
  return Math.floor(Math.sqrt(byteCount / BYTES_PER_PIXEL));
}
