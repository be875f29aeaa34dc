import { stateChanges } from '../../analysis/explain.ts';
import { counted, formatMs } from '../../analysis/wording.ts';
import type { CallLog, Context, LoggedCall, Program, Stack, Texture } from '../../capture/model.ts';
import { frameIndexAt } from '../../capture/timeline.ts';

export const LOG_GROUPS = ['Compiles', 'Draws', 'Texture binds'] as const;
export type LogGroup = (typeof LOG_GROUPS)[number];

export const ENTRY_KINDS = {
  link: { label: 'Link', group: 'Compiles' },
  wait: { label: 'Wait', group: 'Compiles' },
  firstDraw: { label: 'First draw', group: 'Compiles' },
  draw: { label: 'Draw', group: 'Draws' },
  useProgram: { label: 'Use program', group: 'Draws' },
  bindTexture: { label: 'Bind texture', group: 'Texture binds' },
} as const satisfies Record<string, { label: string; group: LogGroup }>;

export interface LogEntry {
  kind: keyof typeof ENTRY_KINDS;
  frameNumber: number;
  detail: string;
  program?: Program | null;
  texture?: Texture | null;
  stack?: Stack;
}

function callEntry(call: LoggedCall, frameNumber: number): LogEntry {
  switch (call.op) {
    case 'draw': {
      const parts = [counted(call.vertices, 'vertex', 'vertices')];
      if (call.instances !== 1) parts.push(counted(call.instances, 'instance'));
      if (call.subDraws !== 1) parts.push(`${counted(call.subDraws, 'draw')} in one call`);
      return { kind: 'draw', frameNumber, program: call.pipeline?.program, detail: parts.join(', ') };
    }
    case 'bindTexture':
      return {
        kind: 'bindTexture',
        frameNumber,
        texture: call.texture,
        detail: `${call.texture ? 'to' : 'nothing to'} unit ${call.unit}`,
      };
    case 'useProgram':
      return { kind: 'useProgram', frameNumber, program: call.program, detail: call.program ? '' : 'none' };
  }
}

/** A context's log, which is put together again only when something that belongs in it has arrived. */
export class LogSource {
  readonly #context: Context;
  readonly #decoded = new WeakMap<CallLog, LogEntry[]>();
  #latestEventMs = -Infinity;
  #latestFrameMs = -Infinity;
  #inputs: unknown[] = [];
  #entries: LogEntry[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  /** In order of frame. Single calls carry no time, so within a frame they follow its compiles. */
  entries(): readonly LogEntry[] {
    const { links, pipelines, compileCalls, callLogs, frames } = this.#context.document;
    const inputs = [links.length, pipelines.length, compileCalls.length, ...callLogs.values()];
    const latestFrameMs = frames.at(-1)?.startMs ?? -Infinity;
    // An event can arrive before its frame, and then has the number of an earlier one.
    const isAheadOfFrames = this.#latestEventMs >= this.#latestFrameMs && latestFrameMs > this.#latestFrameMs;
    if (isAheadOfFrames || inputs.some((input, index) => input !== this.#inputs[index])) {
      this.#inputs = inputs;
      this.#latestFrameMs = latestFrameMs;
      const calls = [...callLogs].flatMap(([frameNumber, log]) => this.#callEntries(frameNumber, log));
      this.#entries = this.#compileEntries()
        .concat(calls)
        .sort((a, b) => a.frameNumber - b.frameNumber);
    }
    return this.#entries;
  }

  #callEntries(frameNumber: number, log: CallLog): LogEntry[] {
    const entries =
      this.#decoded.get(log) ??
      log.read().flatMap((call) => (call.context === this.#context ? callEntry(call, frameNumber) : []));
    this.#decoded.set(log, entries);
    return entries;
  }

  #compileEntries(): LogEntry[] {
    const { links, pipelines, compileCalls, frames } = this.#context.document;
    const isOwn = ({ program }: { program: Program }): boolean => program.context === this.#context;
    const events = [
      ...links.filter(isOwn).map((link) => ({
        event: link,
        kind: 'link' as const,
        detail: link === link.program.links[0] ? '' : 'linked again',
      })),
      ...compileCalls
        .filter(({ context }) => context === this.#context)
        .map((call) => ({
          event: call,
          kind: 'wait' as const,
          detail: `${formatMs(call.durationMs)} in ${call.method}`,
        })),
      ...pipelines.filter(isOwn).map((pipeline) => ({
        event: pipeline,
        kind: 'firstDraw' as const,
        detail: stateChanges(pipeline)
          .map((change) => `new ${change}`)
          .join(', '),
      })),
    ];
    events.sort((a, b) => a.event.atMs - b.event.atMs);
    this.#latestEventMs = events.at(-1)?.event.atMs ?? -Infinity;
    return events.map(({ event: { atMs, program, stack }, kind, detail }) => ({
      kind,
      detail,
      program,
      stack,
      frameNumber: frames[frameIndexAt(frames, atMs)]?.number ?? 1,
    }));
  }
}
