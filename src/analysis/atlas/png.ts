/**
 * Reads the PNGs that the inspector writes: eight-bit RGBA, without interlacing. A 2D canvas would be shorter,
 * but it stores colours multiplied by alpha, which alters every translucent pixel.
 */
import type { Pixels } from './sheets.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const SIGNATURE_BYTES = 8;
/** Bits a channel, colour type, compression, filtering and interlacing. */
const PIXEL_FORMAT = '8,6,0,0,0';
/** Its length, its type and its checksum. */
const CHUNK_OVERHEAD_BYTES = 12;

/** What a row's filter expects a byte to be, from its neighbours. */
function predict(filter: number, left: number, above: number, corner: number): number {
  if (filter === 1) return left;
  if (filter === 2) return above;
  if (filter === 3) return (left + above) >> 1;
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

export async function decodePng(png: Bytes): Promise<Pixels> {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  if (png.subarray(24, 29).join() !== PIXEL_FORMAT)
    throw new Error('A picture is not an eight-bit RGBA PNG.');
  const bodies: Bytes[] = [];
  for (let at = SIGNATURE_BYTES; at < png.length; at += view.getUint32(at) + CHUNK_OVERHEAD_BYTES) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    if (type === 'IDAT') bodies.push(png.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const inflated = new Blob(bodies).stream().pipeThrough(new DecompressionStream('deflate'));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  const rowBytes = width * 4;
  if (rows.length !== (rowBytes + 1) * height) throw new Error('A picture is cut short.');

  const data = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) {
    const [filter, start] = [rows[y * (rowBytes + 1)]!, y * rowBytes];
    data.set(rows.subarray(start + y + 1, start + y + 1 + rowBytes), start);
    for (let at = start; filter !== 0 && at < start + rowBytes; at++) {
      const hasLeft = at >= start + 4;
      const above = y > 0 ? data[at - rowBytes]! : 0;
      const corner = y > 0 && hasLeft ? data[at - rowBytes - 4]! : 0;
      data[at]! += predict(filter, hasLeft ? data[at - 4]! : 0, above, corner);
    }
  }
  return { width, height, data };
}
