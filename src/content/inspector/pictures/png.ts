/** A canvas would premultiply, and lose the colours of translucent texels, so the PNG is written here. */

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** Eight bits a channel, RGBA, then the only compression and filter methods, and no interlacing. */
const PIXEL_FORMAT = [8, 6, 0, 0, 0];
const BASE64_STEP_BYTES = 3 * 4096;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb8_8320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

/** Runs a piece of work, and lets the page run first if it has been kept waiting. */
export type Step = <Result>(work: () => Result) => Promise<Result>;

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...Array.from(type, (letter) => letter.charCodeAt(0))]);
  bytes.set(data, 8);
  let crc = -1;
  for (let at = 4; at < data.length + 8; at++) crc = CRC_TABLE[(crc ^ bytes[at]!) & 0xff]! ^ (crc >>> 8);
  bytes.set(bigEndian(~crc), data.length + 8);
  return bytes;
}

/** Takes its input in any pieces. */
class Base64Writer {
  text = '';
  #rest: Uint8Array = new Uint8Array();

  write(piece: ArrayLike<number>, isLast = false): void {
    const bytes = new Uint8Array(this.#rest.length + piece.length);
    bytes.set(this.#rest);
    bytes.set(piece, this.#rest.length);
    const end = isLast ? bytes.length : bytes.length - (bytes.length % 3);
    for (let at = 0; at < end; at += BASE64_STEP_BYTES) {
      const codes = bytes.subarray(at, Math.min(end, at + BASE64_STEP_BYTES));
      this.text += btoa(Reflect.apply(String.fromCharCode, undefined, codes) as string);
    }
    this.#rest = bytes.subarray(end);
  }
}

/** Each of `strips` is whole rows, top first, and each row starts with its filter's byte. Returns base64. */
export async function encodePng(
  width: number,
  height: number,
  strips: readonly (() => Uint8Array<ArrayBuffer>)[],
  step: Step,
): Promise<string> {
  const { readable, writable } = await step(() => new CompressionStream('deflate'));
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const pieces: Uint8Array[] = [];
  const collected = (async () => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) pieces.push(next.value);
  })();
  await writer.ready;
  for (const strip of strips) await step(() => writer.write(strip()));
  await step(() => writer.close());
  await collected;
  const output = new Base64Writer();
  await step(() => {
    output.write(SIGNATURE);
    output.write(chunk('IHDR', [...bigEndian(width), ...bigEndian(height), ...PIXEL_FORMAT]));
  });
  for (const piece of pieces) await step(() => output.write(chunk('IDAT', piece)));
  output.write(chunk('IEND', []), true);
  return output.text;
}
