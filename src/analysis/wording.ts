/** Figures and names as every output writes them. */
import type { Context } from '../capture/model.ts';
import { ENGINE_NAMES, engineOf } from './engines.ts';
import type { Cause } from './hitch.ts';
import { isScratch } from './main-context.ts';

export const CAUSE_LABELS: Record<Cause, string> = {
  compile: 'Compile',
  upload: 'Upload',
  sync: 'Sync',
  resize: 'Resize',
  script: 'Script',
  gpu: 'GPU load',
  unknown: 'Unknown',
};

export const API_NAMES: Record<Context['api'], string> = {
  webgl: 'WebGL 1',
  webgl2: 'WebGL 2',
  '2d': 'Canvas 2D',
};

export function formatMs(timeMs: number): string {
  return `${Math.abs(timeMs) < 20 ? timeMs.toFixed(1) : formatCount(timeMs)} ms`;
}

export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatBytes(bytes: number): string {
  if (Math.abs(bytes) < 1000) return `${Math.round(bytes)} B`;
  return Math.abs(bytes) < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** "1 hitch", "2 hitches". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Such as "three.js on #view, WebGL 2, 800 × 600". */
export function contextLabel(context: Context): string {
  if (isScratch(context)) return 'Canvas 2D outside the document';
  const engine = engineOf(context);
  const canvas = context.elementId
    ? `#${context.elementId}`
    : context.isOffscreen
      ? 'an OffscreenCanvas'
      : 'a canvas';
  return [
    engine === 'raw' ? canvas : `${ENGINE_NAMES[engine]} on ${canvas}`,
    API_NAMES[context.api],
    `${context.width} × ${context.height}`,
    ...(context.document.realm === 'page' ? [] : [`in a ${context.document.realm}`]),
    ...(context.isLost ? ['lost'] : []),
  ].join(', ');
}
