import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { pngBytes } from './atlas-files.ts';
import { occupancyOf, type Page } from '../../analysis/atlas/pack.ts';
import type { Piece, Sheets } from '../../analysis/atlas/sheets.ts';
import { counted } from '../../analysis/wording.ts';
import type { Texture } from '../../capture/texture.ts';
import { usePanel } from '../state/panel-state.ts';

/** Of the longer side. The canvas has twice as many pixels, for dense screens. */
const PREVIEW_PX = 256;
const OUTLINE_COLOR = '#808080a0';

async function decode({ picture }: Texture): Promise<ImageBitmap | undefined> {
  return picture && createImageBitmap(new Blob([pngBytes(picture)])).catch(() => undefined);
}

/** Thumbnails stand in for large textures, and a texture with no picture is an empty box. */
async function paint(canvas: HTMLCanvasElement, page: Page<Piece>, signal: AbortSignal): Promise<void> {
  const textures = [...new Set(page.places.map(({ item }) => item.texture))];
  const bitmaps = new Map(
    await Promise.all(textures.map(async (each) => [each, await decode(each)] as const)),
  );
  const brush = canvas.getContext('2d', { willReadFrequently: true })!;
  const scale = canvas.width / page.width;
  if (!signal.aborted) {
    brush.reset();
    brush.scale(scale, scale);
    Object.assign(brush, { strokeStyle: OUTLINE_COLOR, lineWidth: 1 / scale });
    for (const { item, x, y, width, height } of page.places) {
      const bitmap = bitmaps.get(item.texture);
      brush.strokeRect(x, y, width, height);
      if (!bitmap) continue;
      const [across, down] = [bitmap.width / item.texture.width, bitmap.height / item.texture.height];
      brush.drawImage(
        bitmap,
        item.x * across,
        item.y * down,
        width * across,
        height * down,
        x,
        y,
        width,
        height,
      );
    }
  }
  for (const bitmap of bitmaps.values()) bitmap?.close();
}

function PagePreview({ page, noun }: { page: Page<Piece>; noun: string }): JSX.Element {
  const panel = usePanel();
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const lifetime = new AbortController();
    void paint(canvas.current!, page, lifetime.signal);
    return () => lifetime.abort();
  }, [page]);
  const scale = PREVIEW_PX / Math.max(page.width, page.height);
  const [width, height] = [Math.ceil(page.width * scale), Math.ceil(page.height * scale)];
  const pieceAt = ({ offsetX, offsetY }: MouseEvent): Piece | undefined => {
    const [atX, atY] = [offsetX / scale, offsetY / scale];
    return page.places.find(
      (at) => atX >= at.x && atX < at.x + at.width && atY >= at.y && atY < at.y + at.height,
    )?.item;
  };
  const caption = `${page.width} × ${page.height}, ${counted(page.places.length, noun)}, ${Math.round(occupancyOf(page) * 100)}% occupied`;
  return (
    <figure>
      <canvas
        ref={canvas}
        role="img"
        aria-label={caption}
        width={2 * width}
        height={2 * height}
        style={{ width: `${width}px`, height: `${height}px` }}
        onMouseMove={(event) => (event.currentTarget.title = pieceAt(event)?.name ?? '')}
        onClick={(event) => {
          const piece = pieceAt(event);
          if (piece) panel.showTexture(piece.texture);
        }}
      />
      <figcaption class="subtle">{caption}</figcaption>
    </figure>
  );
}

export function PagePreviews({ sheets }: { sheets: Sheets }): JSX.Element {
  return (
    <div class="atlas-pages">
      {sheets.pages.map((page, index) => (
        <PagePreview key={index} page={page} noun={sheets.isRepack ? 'region' : 'texture'} />
      ))}
    </div>
  );
}
