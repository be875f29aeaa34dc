import { AnyMap, isIgnored, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { RecordedDocument, Stack } from './model.ts';
import type { MappedStacks, Position, StackFrame } from './schema.ts';
import { generatedFrames } from './stack-frames.ts';

/** Each resolves to undefined, or rejects, where there is nothing to be had. */
export interface SourceLoader {
  /** Must answer only for scripts that the page really loaded: a stack can name any URL. */
  loadScript(url: string): Promise<string | undefined>;
  loadMap(url: string): Promise<string | undefined>;
}

export interface Script {
  text: string;
  map: TraceMap | undefined;
}

const MAP_COMMENT = '//# sourceMappingURL=';

/** One request that hangs must not cost every other script its source map. */
const LOAD_TIMEOUT_MS = 8000;

function inTime(load: Promise<string | undefined>): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    AbortSignal.timeout(LOAD_TIMEOUT_MS).addEventListener('abort', () => resolve(undefined));
    load.then(resolve, reject);
  });
}

function positionAt(url: string, text: string, charPosition: number): Position {
  // A position in an inline script counts from the start of that script, which isn't known.
  if (charPosition < 0 || /^\s*</.test(text)) return { url, line: 0, column: 0 };
  const before = text.slice(0, charPosition);
  return { url, line: before.split('\n').length, column: charPosition - before.lastIndexOf('\n') };
}

/** Puts stacks through source maps. Each script and map is loaded once. */
export class StackMapper {
  readonly #loader: SourceLoader;
  readonly #scripts = new Map<string, Promise<Script | undefined>>();
  #pageIndex = 0;

  constructor(loader: SourceLoader) {
    this.#loader = loader;
  }

  /** One record for each document among the stacks. */
  async map(stacks: readonly Stack[]): Promise<MappedStacks[]> {
    const records = new Map<string, MappedStacks>();
    for (const stack of stacks) {
      const documentId = stack.document.id;
      this.#forgetBefore(stack.document);
      const record = records.get(documentId) ?? { type: 'mappedStacks', documentId, stacks: [] };
      records.set(documentId, record);
      record.stacks.push({ id: stack.id, frames: await this.#mapFrames(stack) });
    }
    return [...records.values()];
  }

  /** A bundle and its map can be tens of megabytes, and every reload brings them anew. */
  #forgetBefore({ realm, index }: RecordedDocument): void {
    if (realm === 'page' && index > this.#pageIndex) {
      this.#pageIndex = index;
      this.#scripts.clear();
    }
  }

  async #mapFrames(stack: Stack): Promise<StackFrame[]> {
    const frames = generatedFrames(stack);
    for (const [depth, frame] of frames.entries()) {
      // WebAssembly has no lines, and its file is large.
      if (stack.raw.type === 'stack' && frame.generated.line === 0) continue;
      const script = await this.#script(stack.document.id, frame.generated.url);
      if (script && stack.raw.type === 'entryPoint') {
        frame.generated = positionAt(frame.generated.url, script.text, stack.raw.charPosition);
      }
      const { line, column } = frame.generated;
      if (!script?.map || line === 0) continue;
      const original = originalPositionFor(script.map, { line, column: Math.max(0, column - 1) });
      if (original.source === null) continue;
      frame.original = { url: original.source, line: original.line, column: original.column + 1 };
      if (isIgnored(script.map, original.source)) frame.isIgnored = true;
      // The name at a call is that of the function called, before a minifier shortened it.
      if (original.name && depth > 0) frames[depth - 1]!.functionName = original.name;
    }
    return frames;
  }

  /** Keyed by document too: after a reload, one URL can hold a new build. */
  #script(documentId: string, url: string): Promise<Script | undefined> {
    const key = `${documentId} ${url}`;
    let script = this.#scripts.get(key);
    if (!script) this.#scripts.set(key, (script = this.loadScript(url).catch(() => undefined)));
    return script;
  }

  /** With its source map. It is loaded anew each time. */
  async loadScript(url: string): Promise<Script | undefined> {
    const text = await inTime(this.#loader.loadScript(url));
    return text === undefined
      ? undefined
      : { text, map: await this.#loadMap(url, text).catch(() => undefined) };
  }

  async #loadMap(scriptUrl: string, text: string): Promise<TraceMap | undefined> {
    const commentAt = text.lastIndexOf(MAP_COMMENT);
    const reference = /^(\S+)(\s*\/\/.*)?\s*$/.exec(text.slice(commentAt + MAP_COMMENT.length))?.[1];
    if (commentAt < 0 || !reference) return undefined;
    if (reference.startsWith('data:')) return new AnyMap(await (await fetch(reference)).text(), scriptUrl);
    const mapUrl = new URL(reference, scriptUrl);
    // A page must not be able to send our requests to a host that it hasn't contacted itself.
    if (mapUrl.origin !== new URL(scriptUrl).origin) return undefined;
    const json = await inTime(this.#loader.loadMap(mapUrl.href));
    return json === undefined ? undefined : new AnyMap(json, mapUrl.href);
  }
}
