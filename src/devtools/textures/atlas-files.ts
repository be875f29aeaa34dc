import { decodePng } from '../../analysis/atlas/png.ts';
import {
  copyPiece,
  movesJson,
  pageFileName,
  type Pixels,
  sheetJson,
  type Sheets,
} from '../../analysis/atlas/sheets.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { textureName } from '../../analysis/textures/names.ts';
import type { Texture } from '../../capture/texture.ts';
import { encodePng } from '../../content/inspector/pictures/png.ts';

export function pngBytes({ png }: { png: string }): Uint8Array<ArrayBuffer> {
  const text = atob(png);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function pngOf({ width, height, data }: Pixels): Promise<Uint8Array<ArrayBuffer>> {
  const rowBytes = width * 4;
  // Each row begins with its filter, which is none.
  const rows = new Uint8Array((rowBytes + 1) * height);
  for (let y = 0; y < height; y++)
    rows.set(data.subarray(y * rowBytes, (y + 1) * rowBytes), y * (rowBytes + 1) + 1);
  return pngBytes({ png: await encodePng(width, height, [() => rows], async (work) => work()) });
}

export function texturesIn({ pages }: Sheets): Texture[] {
  return [...new Set(pages.flatMap(({ places }) => places.map(({ item }) => item.texture)))];
}

/** Each texture needs its full-size picture. The error for one that has none is a sentence for the user. */
export async function exportSheets(sheets: Sheets, paddingPx: number): Promise<File[]> {
  const files: File[] = [];
  for (const [index, { width, height, places }] of sheets.pages.entries()) {
    const page = { width, height, data: new Uint8Array(width * height * 4) };
    const byTexture = rankGroups(
      places,
      ({ item }) => item.texture,
      () => 0,
    );
    for (const { key: texture, items } of byTexture) {
      const name = textureName(texture);
      if (!texture.picture?.isFullSize)
        throw new Error(
          `${name} could not be read. ${texture.noPictureReason ?? 'The page no longer has it, or does not answer.'}`,
        );
      const source = await decodePng(pngBytes(texture.picture));
      if (
        items.some(({ item }) => item.x + item.width > source.width || item.y + item.height > source.height)
      )
        throw new Error(`${name} has changed size. Inspect a frame again.`);
      for (const place of items) copyPiece(page, place, source, paddingPx);
    }
    files.push(
      new File([await pngOf(page)], pageFileName(sheets, index, 'png')),
      new File([sheetJson(sheets, index)], pageFileName(sheets, index, 'json')),
    );
  }
  return sheets.isRepack ? [...files, new File([movesJson(sheets)], `${sheets.name}-moves.json`)] : files;
}
