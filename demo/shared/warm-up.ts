/** One draw links the shaders, but the driver can stall again the second time that it sees them. */
const WARM_UP_FRAMES = 3;

/** Draws a few frames that nobody sees. Compiling alone is not enough: drivers finish the work at a real draw. */
export async function drawUnseen(canvas: HTMLCanvasElement, draw: () => void): Promise<void> {
  canvas.style.visibility = 'hidden';
  for (let frame = 0; frame < WARM_UP_FRAMES; frame++) {
    draw();
    await new Promise(requestAnimationFrame);
  }
  canvas.style.visibility = '';
}
