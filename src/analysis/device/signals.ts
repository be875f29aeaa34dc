/** The device's signals and limits, as every output lists them. */
import { RECORDED_LIMITS, type RecordedLimit, type SignalName } from '../../capture/device.ts';
import type { Context, RecordedDocument } from '../../capture/model.ts';
import { GL_LIMITS } from '../../tiers/gl-limits.ts';
import { formatCount } from '../wording.ts';
import { hasHighp, toldRenderer } from './facts.ts';

export interface SignalRow {
  /** Whether the page read it is under this name in `document.device.reads`, where that can be seen. */
  id: SignalName | 'floatTargets' | 'instancing';
  label: string;
  /** What a page writes to read it. */
  code: string;
  /** Null where it is unavailable. */
  value: string | null;
  /** What it is worth, or why it is unavailable. */
  note: string;
}

const NOT_IN_BROWSER = 'This browser doesn’t say.';
const LIMIT_LABELS: Record<RecordedLimit, { label: string }> = {
  ...GL_LIMITS,
  MAX_UNIFORM_BUFFER_BINDINGS: { label: 'Uniform buffer bindings' },
  MAX_UNIFORM_BLOCK_SIZE: { label: 'Largest uniform block, in bytes' },
};
/** The extension that a limit needs: anisotropy always, and the others on WebGL 1. */
const LIMIT_EXTENSIONS: Partial<Record<RecordedLimit, string>> = {
  MAX_TEXTURE_MAX_ANISOTROPY_EXT: 'EXT_texture_filter_anisotropic',
  MAX_DRAW_BUFFERS: 'WEBGL_draw_buffers',
  MAX_COLOR_ATTACHMENTS: 'WEBGL_draw_buffers',
};

function row(
  id: SignalRow['id'],
  label: string,
  code: string,
  value: string | null,
  worth: string,
): SignalRow {
  return { id, label, code, value, note: value === null ? `${NOT_IN_BROWSER} ${worth}` : worth };
}

function yesOrNo(isSo: boolean | null): string | null {
  return isSo === null ? null : isSo ? 'yes' : 'no';
}

function amount(value: number | null, unit = ''): string | null {
  return value === null ? null : `${Number(value.toFixed(3))}${unit}`;
}

export function staticSignals({ device: { signals }, userAgent }: RecordedDocument): SignalRow[] {
  if (!signals) return [];
  const pixels =
    (signals.pixelRatio ?? 1) === 1
      ? '3 means 9'
      : `${amount(signals.pixelRatio)} means ${amount(signals.pixelRatio! ** 2)}`;
  return [
    row(
      'cores',
      'Cores',
      'hardwareConcurrency',
      amount(signals.cores),
      'CPU threads. Says little about the GPU.',
    ),
    row(
      'memoryGb',
      'Memory',
      'deviceMemory',
      amount(signals.memoryGb, ' GB'),
      'System memory, rounded and capped. Some browsers lack it.',
    ),
    row(
      'pixelRatio',
      'Pixel ratio',
      'devicePixelRatio',
      amount(signals.pixelRatio),
      `A cost, not a strength: ${pixels} times the pixels.`,
    ),
    row(
      'coarsePointer',
      'Coarse pointer',
      'pointer: coarse',
      yesOrNo(signals.coarsePointer),
      'A fair sign of a device that heats up and slows down.',
    ),
    row(
      'touchPoints',
      'Touch points',
      'maxTouchPoints',
      amount(signals.touchPoints),
      'Many laptops have them too. The pointer says more.',
    ),
    row(
      'userAgent',
      'User agent',
      'userAgent',
      userAgent,
      'Some engines take a slower path for a phone’s. Says nothing of speed.',
    ),
  ];
}

export function preferences({ device: { signals } }: RecordedDocument): SignalRow[] {
  if (!signals) return [];
  const worth = 'Outranks every measurement.';
  return [
    row('reducedMotion', 'Reduced motion', 'prefers-reduced-motion', yesOrNo(signals.reducedMotion), worth),
    row('reducedData', 'Reduced data', 'prefers-reduced-data', yesOrNo(signals.reducedData), worth),
    row('saveData', 'Metered connection', 'connection.saveData', yesOrNo(signals.saveData), worth),
  ];
}

function floatTargets(offered: readonly string[]): string {
  if (offered.some((name) => /^(EXT|WEBGL)_color_buffer_float$/.test(name))) return 'yes';
  return offered.includes('EXT_color_buffer_half_float') ? 'half float only' : 'no';
}

/** Those of the context's hard facts that are no number. */
export function gpuSignals(context: Context): SignalRow[] {
  const { capabilities, api } = context;
  const renderer = toldRenderer(context);
  if (!capabilities) return [];
  const offered = capabilities.offeredExtensions;
  const name = row(
    'renderer',
    'Renderer',
    'UNMASKED_RENDERER_WEBGL',
    renderer,
    'The GPU’s name. Some browsers give a stand-in.',
  );
  const whyNoName = offered.includes('WEBGL_debug_renderer_info')
    ? 'The context was made before recording began. Reload to see it.'
    : NOT_IN_BROWSER;
  return [
    renderer === null ? { ...name, note: whyNoName } : name,
    row(
      'precision',
      'High precision',
      'highp',
      yesOrNo(hasHighp(capabilities)),
      'Without it, shaders that ask for it don’t compile.',
    ),
    row(
      'floatTargets',
      'Float targets',
      'EXT_color_buffer_float',
      floatTargets(offered),
      'HDR, bloom and GPU particles draw into them.',
    ),
    row(
      'instancing',
      'Instancing',
      'drawArraysInstanced',
      yesOrNo(api === 'webgl2' || offered.includes('ANGLE_instanced_arrays')),
      'Many copies of a mesh in one draw.',
    ),
  ];
}

function whyNoLimit({ capabilities, isPreexisting }: Context, name: RecordedLimit): string {
  const extension = LIMIT_EXTENSIONS[name];
  if (!extension) return 'Only WebGL 2 has it.';
  if (!capabilities?.offeredExtensions.includes(extension))
    return `Needs ${extension}, which is not on offer.`;
  return `Needs ${extension}, which the page has not enabled${isPreexisting ? ' since recording began' : ''}.`;
}

export function limitRows(context: Context): (SignalRow & { id: RecordedLimit })[] {
  const limits = context.capabilities?.limits;
  if (!limits) return [];
  return [...RECORDED_LIMITS, 'MAX_TEXTURE_MAX_ANISOTROPY_EXT' as const].map((id) => {
    const value = limits[id];
    const common = { id, label: LIMIT_LABELS[id].label, code: id };
    return value === undefined
      ? { ...common, value: null, note: whyNoLimit(context, id) }
      : { ...common, value: value < 100_000 ? String(value) : formatCount(value), note: '' };
  });
}
