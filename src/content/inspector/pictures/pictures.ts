import type { ContextRecorder } from '../../recorder/context.ts';
import * as GL from '../../recorder/gl-enums.ts';
import type { Recorder } from '../../recorder/recorder.ts';
import type { TextureShadow } from '../../recorder/texture-shadow.ts';
import { ownGl } from '../own-gl.ts';
import { delay } from '../probe-run.ts';
import type { ProbeHost } from '../probe.ts';
import type { RequestOf } from '../requests.ts';
import { Darkroom, hasPicture, type Host } from './darkroom.ts';
import { inspectionTiles, tileOf } from './tiles.ts';

const MAX_PICTURES_PER_INSPECTION = 1024;
const MAX_FULL_SIDE = 4096;

const inspectedContexts = new Map<number, WeakRef<ContextRecorder>>();
let lastRequest: Promise<void> = Promise.resolve();

function whyUnreadable({ target, shape, stackId, sizeLimit = Infinity }: TextureShadow): string | undefined {
  if (target === GL.RENDERBUFFER) return 'A renderbuffer can be drawn into, but not sampled.';
  if (Math.max(shape.width, shape.height) > sizeLimit) return 'It is larger than this device allows.';
  if (shape.width * shape.height * shape.depth > 0) return undefined;
  return stackId === 0
    ? 'It was filled before recording began. Reload the page and inspect again.'
    : 'It has not been given any pixels.';
}

/** Live textures that can be read. The others are sent their reason. */
function readable(darkroom: Darkroom, shadows: readonly TextureShadow[]): TextureShadow[] {
  return shadows.filter((shadow) => {
    if (shadow.isDeleted) return false;
    const reason = whyUnreadable(shadow);
    if (reason) darkroom.refuse(shadow, reason);
    return !reason;
  });
}

/** Runs after an inspection's frames, and before its result is sent. */
export async function sendPictures(recorder: Recorder, host: ProbeHost): Promise<void> {
  const { context, gl } = host.mirror;
  const { inventory } = context.resources;
  inspectedContexts.set(context.id, new WeakRef(context));
  const darkroom = new Darkroom(recorder, context, gl, host);
  const tiles = host.timed(() => {
    inventory.refresh();
    const shadows = readable(darkroom, [...inventory.textures]).sort(
      (a, b) => Number(hasPicture(a)) - Number(hasPicture(b)) || b.lastDraw - a.lastDraw || b.bytes - a.bytes,
    );
    for (const shadow of shadows.splice(MAX_PICTURES_PER_INSPECTION))
      if (!hasPicture(shadow))
        darkroom.refuse(shadow, 'One inspection reads 1,024 textures. Inspect again for more.');
    return inspectionTiles(shadows.sort((a, b) => b.lastDraw - a.lastDraw));
  });
  await darkroom.send(tiles);
}

async function readInFull(
  recorder: Recorder,
  { contextId, textureIds }: RequestOf<'readPictures'>,
): Promise<void> {
  const context = inspectedContexts.get(contextId)?.deref();
  if (!context) return;
  const { resources } = context;
  const gl = ownGl(recorder.patcher, context);
  const host: Host = {
    async pause(ms) {
      await delay(recorder, ms);
      recorder.signal.throwIfAborted();
      if (gl.isStale()) throw new Error('The context was lost.');
    },
    timed: (work) => work(),
  };
  const darkroom = new Darkroom(recorder, context, gl, host);
  const ids = new Set(textureIds);
  const shadows = [...resources.inventory.textures].filter(({ id }) => ids.has(id));
  const tiles = readable(darkroom, shadows).map((shadow) => tileOf(shadow, MAX_FULL_SIDE));
  for (const { shadow, isExact } of tiles)
    if (!isExact)
      darkroom.refuse(shadow, 'Only flat textures of up to 4,096 pixels a side are read in full.');
  await darkroom.send(tiles.filter(({ isExact }) => isExact)).catch(() => {});
  if (!recorder.signal.aborted) recorder.sendNow();
}

/** Serves a context that has been inspected, one request after another. */
export function sendFullPictures(recorder: Recorder, request: RequestOf<'readPictures'>): Promise<void> {
  const resumePacing = recorder.clock.markInspected();
  lastRequest = lastRequest.then(() => readInFull(recorder, request)).catch(() => {});
  return lastRequest.then(resumePacing);
}
