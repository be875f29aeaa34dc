import { SRGBColorSpace, type Texture, TextureLoader } from 'three';

const BAND_COUNT = 64;
const POINTS_PER_BAND = 256;

function paintCloudBands(context: OffscreenCanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  const bandHeightPx = height / BAND_COUNT;
  // Bands overlap the next ones and start above the top edge, so that their waves leave no gaps.
  for (let band = -2; band < BAND_COUNT; band++) {
    context.fillStyle = `hsl(${18 + 22 * Math.sin(band * 0.35)} 75% ${62 + 16 * Math.sin(band * 1.9)}%)`;
    context.beginPath();
    for (let point = 0; point <= POINTS_PER_BAND; point++) {
      const longitudeRad = (point / POINTS_PER_BAND) * 2 * Math.PI;
      const wave = Math.sin(longitudeRad * 5 + band * 0.4) + 0.4 * Math.sin(longitudeRad * 17 + band);
      context.lineTo((point / POINTS_PER_BAND) * width, (band + wave * 0.7) * bandHeightPx);
    }
    context.lineTo(width, (band + 3) * bandHeightPx);
    context.lineTo(0, (band + 3) * bandHeightPx);
    context.fill();
  }
}

/** Paints a gas giant's map and loads it as a JPEG, as if it had come from a server. */
export async function loadPlanetMap(widthPx: number): Promise<Texture> {
  const canvas = new OffscreenCanvas(widthPx, widthPx / 2);
  // Keeps the painting off the GPU, where it would hold up the scene's first frames.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser has no 2D canvas to paint the planet on.');
  paintCloudBands(context);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' });
  const texture = await new TextureLoader().loadAsync(URL.createObjectURL(jpeg));
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
