import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { cellsOf } from '../../analysis/atlas/mask.ts';
import { sampledArea } from '../../analysis/textures/inspected.ts';
import { formatShare, textureName } from '../../analysis/textures/names.ts';
import type { Mask } from '../../capture/fields.ts';
import { type Picture, type Texture, TextureTarget } from '../../capture/texture.ts';
import { isLeftOut } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { type Overlay, useTexturesState } from './textures-state.ts';

/** Red, green, blue, alpha. Hatching marks what is left out, so that it reads on any picture and without colour. */
const HATCH = [255, 64, 129, 210];
const SHADE = [20, 20, 20, 140];
const HATCH_PERIOD_PX = 8;
const OVERLAY_SIDE_PX = 512;

const urls = new WeakMap<Picture, string>();

function urlOf(picture: Picture): string {
  if (!urls.has(picture)) urls.set(picture, `data:image/png;base64,${picture.png}`);
  return urls.get(picture)!;
}

export function Thumbnail({ picture }: { picture: Picture | undefined }): JSX.Element {
  return picture && !isLeftOut(picture) ? (
    <img class="thumbnail chequered" src={urlOf(picture)} alt="" decoding="async" />
  ) : (
    <span class="thumbnail" />
  );
}

/** Covers the mask's clear cells. */
function MaskOverlay({ mask, picture }: { mask: Mask; picture: Picture }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = OVERLAY_SIDE_PX / Math.max(picture.width, picture.height, 1);
  const [width, height] = [Math.ceil(picture.width * scale) || 1, Math.ceil(picture.height * scale) || 1];
  useLayoutEffect(() => {
    const cells = cellsOf(mask);
    const image = new ImageData(width, height);
    for (let y = 0; y < height; y++) {
      const row = Math.floor((((picture.isFlipped ? height - 1 - y : y) + 0.5) * mask.height) / height);
      for (let x = 0; x < width; x++) {
        if (!cells[row * mask.width + Math.floor(((x + 0.5) * mask.width) / width)])
          image.data.set((x + y) % (HATCH_PERIOD_PX * 2) < 2 ? HATCH : SHADE, (y * width + x) * 4);
      }
    }
    canvas.current!.getContext('2d')!.putImageData(image, 0, 0);
  }, [mask, picture]);
  return <canvas ref={canvas} class="mask-overlay" width={width} height={height} aria-hidden="true" />;
}

function FullSizeButton({ texture }: { texture: Texture }): JSX.Element {
  const { session } = usePanel();
  const [isAsked, setAsked] = useState(false);
  const { context, id } = texture;
  const ask = (): void => {
    setAsked(true);
    const subject = { documentId: context.document.id, contextId: context.id };
    session.askInspector({ type: 'readPictures', ...subject, textureIds: [id] });
  };
  return (
    <ToolButton icon="zoomIn" title="Read every pixel of it from the page" onClick={ask}>
      {isAsked && !texture.noPictureReason ? 'Reading…' : 'Full size'}
    </ToolButton>
  );
}

/** A texture's picture, with what is empty or unused laid over it. */
export function Sheet({ texture, picture }: { texture: Texture; picture: Picture }): JSX.Element {
  const { overlay } = useTexturesState();
  const { capture, document } = useScope();
  const sampled = sampledArea(texture);
  const isFlat = texture.target === TextureTarget.flat;
  const layers = [
    {
      id: 'filled',
      title: 'Filled',
      share: picture.filled,
      mask: picture.filledMask,
      legend: 'Hatched: fully transparent.',
    },
    {
      id: 'sampled',
      title: 'Sampled',
      share: sampled.share,
      mask: isFlat && sampled.share ? sampled.mask : undefined,
      legend: 'Hatched: no draw of the inspected frame reads it.',
    },
  ] as const;
  const shown = layers.find(({ id, mask }) => id === overlay.value && mask);
  const toggle = (id: Overlay) => () => (overlay.value = shown?.id === id ? 'none' : id);
  const isPageOpen =
    usePanel().session.isLive &&
    document.index >= (capture.documents.findLast(({ realm }) => realm === 'page')?.index ?? 0);
  const canEnlarge = isFlat && !picture.isFullSize && !texture.isDeleted && isPageOpen;
  return (
    <figure class="sheet">
      <div class="sheet-tools">
        {layers.map(
          ({ id, title, share, mask, legend }) =>
            mask && (
              <ToolButton key={id} title={legend} isPressed={shown?.id === id} onClick={toggle(id)}>
                {title} {share !== null && formatShare(share)}
              </ToolButton>
            ),
        )}
        {canEnlarge && <FullSizeButton key={texture.id} texture={texture} />}
      </div>
      <div
        class="sheet-picture chequered"
        data-is-enlarged={picture.isFullSize && Math.max(picture.width, picture.height) <= 128}
        style={{ '--ratio': picture.width / Math.max(1, picture.height) }}
      >
        <img src={urlOf(picture)} alt={isLeftOut(picture) ? '' : `The pixels of ${textureName(texture)}`} />
        {shown && <MaskOverlay mask={shown.mask!} picture={picture} />}
      </div>
      <figcaption class="subtle">
        {[shown?.legend, picture.note, texture.noPictureReason].join(' ')}
      </figcaption>
    </figure>
  );
}
