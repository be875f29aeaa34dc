import type { Services } from './context.ts';
import { describeCanvas } from './canvas-facts.ts';
import { deviceOf } from './device.ts';
import { roundMs } from './frame-queue.ts';

/** The `OffscreenCanvas` objects that stand for a canvas element. */
export const transferredCanvases = new WeakSet<object>();

/** Asking for a kind of context that doesn't exist makes none, and throws only once control has been transferred. */
function isPlaceholder({ patcher }: Services, canvas: HTMLCanvasElement): boolean {
  try {
    patcher.unwrapped(canvas, ['getContext']).getContext('none');
    return false;
  } catch {
    return true;
  }
}

/** Notes the canvases that the page may hand to a worker, so that the capture can say what it lacks. */
export function watchTransfers(services: Services, isLate: boolean): void {
  const note = (canvas: HTMLCanvasElement): void => {
    // A worker can't read most of the device's signals, and its context borrows these.
    deviceOf(services).describe();
    services.journal.write({
      type: 'note',
      kind: 'canvasTransferred',
      atMs: roundMs(services.platform.now()),
      text: describeCanvas(canvas).elementId,
    });
  };
  services.patcher.intercept(
    HTMLCanvasElement.prototype,
    'transferControlToOffscreen',
    (call, _args, canvas: HTMLCanvasElement) => {
      const offscreen = call() as OffscreenCanvas;
      transferredCanvases.add(offscreen);
      note(canvas);
      return offscreen;
    },
  );
  if (isLate)
    for (const canvas of document.querySelectorAll('canvas'))
      if (isPlaceholder(services, canvas)) note(canvas);
}
