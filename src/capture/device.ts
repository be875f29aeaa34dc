/** The device as a page is told it. */
import type { RecordedDocument, Stack } from './model.ts';
import type { EventOf } from './schema.ts';

/** Chromium answers these without waiting for the GPU process. WebGL 1 has the first eleven. */
export const RECORDED_LIMITS = [
  'MAX_TEXTURE_SIZE',
  'MAX_CUBE_MAP_TEXTURE_SIZE',
  'MAX_RENDERBUFFER_SIZE',
  'MAX_VIEWPORT_DIMS',
  'MAX_TEXTURE_IMAGE_UNITS',
  'MAX_VERTEX_TEXTURE_IMAGE_UNITS',
  'MAX_COMBINED_TEXTURE_IMAGE_UNITS',
  'MAX_VERTEX_ATTRIBS',
  'MAX_VARYING_VECTORS',
  'MAX_VERTEX_UNIFORM_VECTORS',
  'MAX_FRAGMENT_UNIFORM_VECTORS',
  'MAX_3D_TEXTURE_SIZE',
  'MAX_ARRAY_TEXTURE_LAYERS',
  'MAX_SAMPLES',
  'MAX_DRAW_BUFFERS',
  'MAX_COLOR_ATTACHMENTS',
  'MAX_UNIFORM_BUFFER_BINDINGS',
  'MAX_UNIFORM_BLOCK_SIZE',
] as const;

export type RecordedLimit = (typeof RECORDED_LIMITS)[number] | 'MAX_TEXTURE_MAX_ANISOTROPY_EXT';

/** What a page can be seen to ask for. */
export type SignalName =
  | Exclude<keyof DeviceSignals, 'apis'>
  | RecordedLimit
  | 'userAgent'
  | 'renderer'
  | 'precision';

export type DeviceSignals = EventOf<'device'>['signals'];
export type Precision = NonNullable<EventOf<'capabilities'>['precision']>[number];

export interface DocumentDevice {
  /** The latest. Undefined until the page asks for a context. */
  signals?: DeviceSignals;
  /** In order of time. They come from a zoom, another screen or a forced cap. */
  pixelRatioChanges: { atMs: number }[];
  /** The page's first read of each, by `SignalName`. */
  reads: Map<string, Stack | undefined>;
  /** The page asked for these, and got null. */
  refusedApis: Set<EventOf<'contextRefused'>['api']>;
}

export interface Capabilities extends Required<Omit<EventOf<'capabilities'>, 'type' | 'contextId'>> {
  /** Without those that the context lacks, or that need an extension which the page has not enabled. */
  limits: Partial<Record<RecordedLimit, number>>;
}

/** A worker has no pixel ratio, pointer or media queries, so it takes those of the latest page that gave any. */
export function withPageSignals(own: DeviceSignals, documents: readonly RecordedDocument[]): DeviceSignals {
  const page = documents.findLast(({ realm, device }) => realm === 'page' && device.signals)?.device.signals;
  const lacking = Object.entries(page ?? {}).filter(([name]) => own[name as keyof DeviceSignals] === null);
  return { ...own, ...Object.fromEntries(lacking) };
}
