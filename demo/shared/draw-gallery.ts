import { DRAW_SCENES, type DrawSceneId, type DrawSceneInfo, type Mode } from '../scenes.ts';
import { createFrameCounter } from './frames.ts';
import { element, type Gallery, mountPage } from './gallery.ts';

const MODE_LABELS: Record<Mode, string> = {
  unoptimised: 'Unoptimised',
  batched: 'Batched',
  atlased: 'Atlased',
  cached: 'Cached',
  canvas2d: 'Canvas 2D',
};
const STILL_FRAME = 100;

const parameters = new URLSearchParams(location.search);

/** `?still=1` draws the same frame over and over, and keeps its pixels readable, so that modes can be compared. */
export const isStill = parameters.get('still') === '1';

export interface DrawGallery {
  canvas: HTMLCanvasElement;
  mode: Mode;
  count: number;
  /** Calls `draw` in every frame. Motion follows its argument, so a frame looks the same on any machine. */
  play: (draw: (frame: number) => void) => void;
}

export function chosen<Value extends string | number>(
  parameter: string,
  values: readonly Value[],
): Value | undefined {
  return values.find((value) => String(value) === parameters.get(parameter));
}

/** Links, because a canvas keeps its first kind of context and so a change needs a new page. */
export function choiceLinks<Value extends string | number>(
  parameter: string,
  values: readonly Value[],
  current: Value,
  labelOf: (value: Value) => string,
): HTMLElement {
  const links = values.map((value) => {
    const url = new URL(location.href);
    url.searchParams.set(parameter, String(value));
    return element('a', { href: url.href, ariaCurrent: value === current ? 'true' : null }, labelOf(value));
  });
  return element('nav', { className: 'choices', ariaLabel: parameter }, ...links);
}

export function playFrames(gallery: Gallery): DrawGallery['play'] {
  const countFrame = createFrameCounter(gallery);
  return (draw) =>
    requestAnimationFrame(function drawFrame(timeMs) {
      draw(isStill ? STILL_FRAME : window.sceneFrame);
      countFrame(timeMs);
      requestAnimationFrame(drawFrame);
    });
}

/** Builds the page around a scene that can be drawn in several ways. */
export function mountDrawGallery(id: DrawSceneId): DrawGallery {
  const { title, modes, counts }: DrawSceneInfo = DRAW_SCENES[id];
  const offeredModes = (Object.keys(MODE_LABELS) as Mode[]).filter((mode) => mode in modes);
  const mode = chosen('mode', offeredModes) ?? 'unoptimised';
  const count = chosen('count', counts) ?? counts[0];
  const countLabel = (value: number): string => `${value.toLocaleString('en')} ${title.toLowerCase()}`;

  const gallery = mountPage(id, [
    ...(counts.length > 1 ? [choiceLinks('count', counts, count, countLabel)] : []),
    choiceLinks('mode', offeredModes, mode, (value) => MODE_LABELS[value]),
    element('p', {}, modes[mode] ?? ''),
  ]);
  return { canvas: gallery.canvas, mode, count, play: playFrames(gallery) };
}
