import { readFile } from 'node:fs/promises';
import { atMost } from '../at-most.ts';
import type { SourceLoader } from '../capture/stack-mapper.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import { BATCH_BINDING, commandExpression } from '../content/page-events.ts';
import type { Page } from '../node/pages.ts';
import { type CdpSession, evaluate, followChildren } from '../tap/cdp-session.ts';
import { inspectorScript, named, overrideScript, type ReadScript } from '../tap/scripts.ts';
import { WorkerTap } from '../tap/worker-tap.ts';
import type { Override } from '../tiers/override.ts';
import { distPath } from './dist.ts';
import { openSession } from './drivers.ts';
import { headerForcer } from './override.ts';
import { pageSources } from './page-sources.ts';

/** A worker that waits on shared memory, as the threads of a wasm build do, never answers. */
const WORKER_ANSWER_MS = 2000;

export interface Tap {
  askInspector(request: InspectorRequest): Promise<void>;
  /** Stops the recorder in every frame and worker, and resolves once their last batches are in. */
  stop(): Promise<void>;
}

export interface TapOptions {
  onBatch: (batchJson: string) => void;
  warmupScript?: string;
  override?: Override;
  /** Called for the page and each out-of-process frame. It must send its messages before it first awaits. */
  prepareFrame?: (session: CdpSession) => Promise<unknown>;
}

interface ExecutionContext {
  id: number;
  auxData?: { isDefault?: boolean };
}

export const readScript: ReadScript = (name) => readFile(distPath(`recorder/${name}.js`), 'utf8');

/** What runs before a document's own scripts. */
export async function recorderScript(override?: Override): Promise<string> {
  return named(override ? await overrideScript(readScript, { override }) : '', await readScript('injected'));
}

export function workersAnswer(work: Promise<unknown>): Promise<unknown> {
  return atMost(WORKER_ANSWER_MS, work);
}

/**
 * Runs the recorder before the first script of every frame and worker that the page starts from now on. A
 * driver's own `exposeFunction` would leave globals for the page to see, so this attaches to each one itself.
 */
export async function tapSession(page: CdpSession, options: TapOptions): Promise<Tap> {
  const { onBatch, warmupScript, override, prepareFrame } = options;
  const source = await recorderScript(override);
  const workers = new WorkerTap({ page, readScript, openChannel: () => onBatch, override, warmupScript });
  /** The ids of each process's documents. */
  const contextIds = new Map<CdpSession, Set<number>>();

  async function attachToFrames(session: CdpSession, lifetime?: AbortSignal): Promise<void> {
    const ids = new Set<number>();
    contextIds.set(session, ids);
    lifetime?.addEventListener('abort', () => contextIds.delete(session));
    session.on<{ context: ExecutionContext }>('Runtime.executionContextCreated', ({ context }) => {
      if (context.auxData?.isDefault) ids.add(context.id);
    });
    session.on<{ executionContextId: number }>(
      'Runtime.executionContextDestroyed',
      ({ executionContextId }) => ids.delete(executionContextId),
    );
    session.on('Runtime.executionContextsCleared', () => ids.clear());
    session.on<{ name: string; payload: string }>('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === BATCH_BINDING) onBatch(payload);
    });
    await Promise.all([
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Runtime.addBinding', { name: BATCH_BINDING }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source }),
      warmupScript && session.send('Page.addScriptToEvaluateOnNewDocument', { source: warmupScript }),
      prepareFrame?.(session),
    ]);
  }

  /** A session keeps its messages in order, so each reply comes after the batches that it caused. */
  function evaluateInFrames(expression: string): Promise<unknown> {
    return Promise.all(
      [...contextIds].flatMap(([session, ids]) => Array.from(ids, (id) => evaluate(session, expression, id))),
    );
  }

  await attachToFrames(page);
  await followChildren(page, (child) =>
    child.type === 'worker' ? workers.attach(child) : attachToFrames(child.session, child.lifetime),
  );
  return {
    async askInspector(request) {
      const script = await inspectorScript(readScript, request);
      await Promise.all([evaluateInFrames(script), workersAnswer(workers.askInspector(request))]);
    },
    async stop() {
      await Promise.all([
        evaluateInFrames(commandExpression('stop')),
        workersAnswer(workers.command('stop')),
      ]);
    },
  };
}

export interface PageTap extends Tap {
  sources: SourceLoader;
  /** Later documents of the page are left alone. */
  detach(): Promise<void>;
}

export async function tapPage(
  page: Page,
  onBatch: (batchJson: string) => void,
  warmupScript?: string,
  override?: Override,
): Promise<PageTap> {
  const { session, detach } = await openSession(page);
  const prepareFrame = override?.profile && (await headerForcer(session, override.profile));
  const tap = await tapSession(session, { onBatch, warmupScript, override, prepareFrame });
  return { ...tap, sources: pageSources(page as never, session), detach };
}
