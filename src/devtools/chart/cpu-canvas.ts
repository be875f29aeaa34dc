/**
 * A 2D canvas is normally drawn in the GPU process, where the page's WebGL has to queue behind it: each
 * redraw of the chart would plant a hitch. `willReadFrequently` keeps the drawing in the panel's own process.
 * uPlot makes its own canvas and takes no context options, so they are slipped in while `create` runs.
 */
export function withCpuCanvas<Result>(create: () => Result): Result {
  const { prototype } = HTMLCanvasElement;
  const original = Object.getOwnPropertyDescriptor(prototype, 'getContext')!;
  Object.defineProperty(prototype, 'getContext', {
    value(this: HTMLCanvasElement, type: string): unknown {
      return original.value.call(this, type, { willReadFrequently: true });
    },
  });
  try {
    return create();
  } finally {
    Object.defineProperty(prototype, 'getContext', original);
  }
}
