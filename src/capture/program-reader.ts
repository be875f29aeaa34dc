import type { BuildLog, Link, Program, Stack } from './model.ts';
import type { EventOf } from './schema.ts';

type ProgramEvent = EventOf<'linkReady' | 'buildLog' | 'programDeleted' | 'programDraws'>;

interface ShaderState {
  sourceId: number;
  /** Shared with every link of this source, since a page may ask before the link or after it. */
  log: BuildLog;
}

function emptyLog(): BuildLog {
  return { hasFailed: false, text: '' };
}

/** Reads what one document's records say became of its programs after their links. */
export class ProgramReader {
  readonly #programs: ReadonlyMap<number, Program>;
  readonly #shaders = new Map<number, ShaderState>();

  constructor(programs: ReadonlyMap<number, Program>) {
    this.#programs = programs;
  }

  logsOf(link: EventOf<'link'>): Link['logs'] {
    return {
      vertex: this.#shaderLog(link.vertexShaderId, link.vertexSourceId),
      fragment: this.#shaderLog(link.fragmentShaderId, link.fragmentSourceId),
      link: emptyLog(),
    };
  }

  add(event: ProgramEvent, atMs: number, stack: Stack | undefined): void {
    if (event.type === 'programDraws') {
      for (let row = 0; row < event.cells.length; row += 2) {
        const link = this.#programs.get(event.cells[row]!)?.links.at(-1);
        if (link) link.draws += event.cells[row + 1]!;
      }
      return;
    }
    const program = this.#programs.get(event.programId);
    const link = program?.links.at(-1);
    if (event.type === 'buildLog') {
      const log = event.shaderId ? this.#shaderLog(event.shaderId, event.sourceId) : link?.logs.link;
      if (log) Object.assign(log, event.hasFailed ? { hasFailed: true } : { text: event.text });
    } else if (event.type === 'linkReady') {
      if (link) link.readyAtMs = atMs;
    } else if (program) program.deletion = { atMs, stack };
  }

  #shaderLog(shaderId: number, sourceId: number): BuildLog {
    let shader = this.#shaders.get(shaderId);
    if (shader?.sourceId !== sourceId) this.#shaders.set(shaderId, (shader = { sourceId, log: emptyLog() }));
    return shader.log;
  }
}
