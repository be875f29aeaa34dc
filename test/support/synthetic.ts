import { Capture } from '../../src/capture/capture.ts';
import type { Batch, CaptureEvent } from '../../src/capture/schema.ts';
import { type Counters, emptyCounters, FrameFlag, WORK_COUNTERS } from '../../src/capture/tables.ts';

export const CONTEXT_ID = 1;

export interface FrameSpec extends Partial<Counters> {
  intervalMs?: number;
  scriptMs?: number;
  stallMs?: number;
  gpuMs?: number;
  flags?: number;
  /** Given the frame's start. */
  events?: (startMs: number) => CaptureEvent[];
}

export const steady = (count: number, frame: FrameSpec = {}): FrameSpec[] =>
  Array.from({ length: count }, () => frame);

/** A batch of frames on a hardware renderer, for cases that no browser here can be made to produce. */
export function syntheticBatch(specs: FrameSpec[], firstStartMs = 0): Batch {
  const context = {
    id: CONTEXT_ID,
    atMs: 0,
    api: 'webgl2',
    renderer: 'A discrete GPU',
    width: 300,
    height: 150,
  } as const;
  const batch: Batch = {
    type: 'batch',
    documentId: 'synthetic',
    sequence: 0,
    document: {
      url: 'https://example.test/',
      realm: 'page',
      timeOriginMs: 0,
      isAttachedLate: false,
      userAgent: '',
    },
    frames: [],
    work: [],
    events: [{ type: 'context', ...context, isOffscreen: false, isPreexisting: false, hasGpuTimer: true }],
  };
  let startMs = firstStartMs;
  for (const [index, spec] of specs.entries()) {
    const { intervalMs = 16, scriptMs = 2, stallMs = intervalMs, gpuMs = 3, flags = FrameFlag.asked } = spec;
    const counters = { ...emptyCounters(), draws: 10, primitives: 100, ...spec };
    batch.frames.push(index + 1, startMs, intervalMs, scriptMs, stallMs, flags);
    batch.work.push(index + 1, CONTEXT_ID, gpuMs, ...WORK_COUNTERS.map((counter) => counters[counter]));
    batch.events.push(...(spec.events?.(startMs) ?? []));
    startMs += intervalMs;
  }
  return batch;
}

export function syntheticCapture(specs: FrameSpec[]): Capture {
  const capture = new Capture();
  capture.add(syntheticBatch(specs));
  return capture;
}

/** Links a program and draws it. Ids are `id` to `id + 2`. */
export function newProgram(
  id: number,
  name: string,
  atMs: number,
  done: { afterMs: number; gpuMs: number | null },
): CaptureEvent[] {
  const state = {
    mode: 4,
    blend: [],
    depth: [],
    stencil: [],
    cull: [],
    colorMask: [],
    layout: [],
    target: [],
  };
  const shaders = {
    vertexShaderId: 0,
    fragmentShaderId: 0,
    vertexSourceId: id + 1,
    fragmentSourceId: id + 1,
  };
  return [
    { type: 'program', id, contextId: CONTEXT_ID, isPreexisting: false },
    { type: 'source', id: id + 1, text: `#define SHADER_NAME ${name}\n` },
    { type: 'link', programId: id, atMs: atMs + 0.5, ...shaders, label: '', stackId: 0 },
    { type: 'firstDraw', id: id + 2, programId: id, atMs: atMs + 1, state, stackId: 0 },
    { type: 'firstDrawDone', pipelineId: id + 2, atMs: atMs + done.afterMs, gpuMs: done.gpuMs },
  ];
}
