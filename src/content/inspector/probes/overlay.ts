export const TINT_RGB = [255, 0, 200] as const;
export const PULSE_MS = 800;

const TINT = `rgb(${TINT_RGB.join()})`;

/** A pulsing picture laid over a canvas. It takes no input, and the page's styles don't reach it. */
export class Overlay {
  readonly #subject: HTMLCanvasElement;
  readonly #holder = document.createElement('hitchscope-highlight');
  readonly #canvas = document.createElement('canvas');
  readonly #renderer = this.#canvas.getContext('bitmaprenderer')!;

  constructor(subject: HTMLCanvasElement) {
    this.#subject = subject;
    this.#holder.style.cssText = 'all: initial !important; display: contents !important';
    this.#holder.attachShadow({ mode: 'closed' }).append(this.#canvas);
    // A popover is above dialogs and full-screen elements too.
    this.#canvas.popover = 'manual';
    document.documentElement.append(this.#holder);
    this.#canvas.showPopover();
    const timing = { duration: PULSE_MS / 2, iterations: Infinity, direction: 'alternate' } as const;
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches)
      this.#canvas.animate({ opacity: [0.85, 0.4] }, timing);
  }

  /** `picture`'s rows run upwards. `isOutlined` frames the whole canvas. */
  show(picture: ImageData | undefined, isOutlined: boolean): void {
    const { x, y, width, height } = this.#subject.getBoundingClientRect();
    const { padding, borderWidth, objectFit } = getComputedStyle(this.#subject);
    // The glow makes a draw of a few pixels easy to find.
    this.#canvas.style.cssText = `inset: ${y}px auto auto ${x}px; width: ${width}px; height: ${height}px; margin: 0;
      box-sizing: border-box; padding: ${padding}; border: solid transparent; border-width: ${borderWidth};
      object-fit: ${objectFit}; background: none; opacity: 0.7; pointer-events: none;
      filter: drop-shadow(0 0 3px ${TINT}); outline: ${isOutlined ? 4 : 0}px solid ${TINT}; outline-offset: -4px`;
    if (!picture) return this.#renderer.transferFromImageBitmap(null);
    void createImageBitmap(picture, { imageOrientation: 'flipY' }).then((bitmap) =>
      this.#renderer.transferFromImageBitmap(bitmap),
    );
  }

  remove(): void {
    this.#holder.remove();
  }
}
