/**
 * Records dedicated workers through the DevTools protocol. Wrapping `Worker` instead would change a worker's
 * `location`, its relative imports and how the page's CSP treats it.
 *
 * Limits: a worker that is terminated takes its last half second with it, and shared workers are left out.
 */
import type { InspectorRequest } from '../content/inspector/requests.ts';
import { isEmpty } from '../content/override/request.ts';
import {
  BATCH_BINDING,
  type BindingOptions,
  commandExpression,
  readDocumentId,
  RECORDER_EVENT,
  type RecorderCommand,
} from '../content/page-events.ts';
import type { Override } from '../tiers/override.ts';
import { type CdpSession, type Child, evaluate } from './cdp-session.ts';
import { inspectorScript, named, overrideScript, type ReadScript } from './scripts.ts';
import { watchVisibility } from './visibility.ts';

/** The last batches of a recorder that has been stopped are through within this. */
const RESTART_MS = 2000;

export interface WorkerTapOptions {
  /** The tab's top target. */
  page: CdpSession;
  readScript: ReadScript;
  /** Returns what takes that worker's batches. `lifetime` is aborted when it has gone, and `restart` begins a new document. */
  openChannel(lifetime: AbortSignal, restart: () => void): (batchJson: string) => void;
  override?: Override;
  warmupScript?: string;
  /** For a debugger that can be detached without a word: see `BindingOptions`. */
  isLeased?: boolean;
}

export interface TappedWorker {
  session: CdpSession;
  /** `Date.now()` at its latest batch. Most workers never draw, and send none. */
  heardAtMs?: number;
}

export class WorkerTap {
  readonly workers = new Set<TappedWorker>();
  readonly #options: WorkerTapOptions;
  /**
   * A binding reaches every debugger that has its name. Under an earlier debugger's, a new batch could overtake
   * those that are sent again.
   */
  readonly #bindingName = `${BATCH_BINDING}${Date.now()}`;
  #override: Override;
  #isWatchingVisibility = false;
  #isHidden = false;

  constructor(options: WorkerTapOptions) {
    this.#options = options;
    this.#override = options.override ?? {};
  }

  async attach({ session, isRunning, lifetime }: Child): Promise<void> {
    const worker: TappedWorker = { session };
    let restarting: Promise<unknown> | undefined;
    const takeBatch = this.#options.openChannel(lifetime, () => {
      restarting ??= evaluate(session, commandExpression('stop'))
        .then(() => session.send('Runtime.removeBinding', { name: this.#bindingName }))
        .then(() => this.#inject(session, true))
        // It may go away meanwhile.
        .catch(() => {})
        .then(() => setTimeout(() => (restarting = undefined), RESTART_MS));
    });
    this.workers.add(worker);
    lifetime.addEventListener('abort', () => this.workers.delete(worker));
    session.on<{ name: string; payload: string }>('Runtime.bindingCalled', ({ name, payload }) => {
      if (name !== this.#bindingName) return;
      worker.heardAtMs = Date.now();
      this.#watchVisibility();
      takeBatch(payload);
    });
    await this.#inject(session, isRunning);
  }

  async #inject(session: CdpSession, isRunning: boolean): Promise<void> {
    const { readScript, isLeased, warmupScript } = this.#options;
    const bindingOptions: BindingOptions = { isLate: isRunning, isLeased };
    const [forcing, recorder, firstUse] = await Promise.all([
      // One that is running may have an override from an earlier debugger.
      isEmpty(this.#override) && !isRunning
        ? ''
        : overrideScript(readScript, { override: this.#override, isWorkerRunning: isRunning }),
      readScript('injected'),
      readScript('first-use'),
    ]);
    const setOptions = `Object.assign(${BATCH_BINDING}, ${JSON.stringify(bindingOptions)})`;
    const scripts = [forcing, setOptions, recorder, commandExpression(this.#sight), warmupScript ?? ''].join(
      '\n;',
    );
    const rename = `self.${BATCH_BINDING} = self.${this.#bindingName}; delete self.${this.#bindingName}`;
    // Sent together, so that a running worker has no task in which to see the binding.
    await Promise.all([
      session.send('Runtime.addBinding', { name: this.#bindingName }),
      evaluate(
        session,
        isRunning
          ? named(rename, scripts)
          : named(rename, `${BATCH_BINDING}.runScripts = () => {\n${scripts}\n}`, firstUse),
      ),
    ]);
  }

  /** Resolves once the batches that it causes are in. */
  command(command: RecorderCommand): Promise<unknown> {
    return this.#evaluateInAll(commandExpression(command));
  }

  async askInspector(request: InspectorRequest): Promise<void> {
    const documentId = 'documentId' in request ? request.documentId : undefined;
    const drawing = [...this.workers].filter(({ heardAtMs }) => heardAtMs !== undefined);
    if (drawing.length === 0) return;
    const script = await inspectorScript(this.#options.readScript, request);
    // No other worker may hear a document's id.
    const askId = `(${String(readDocumentId)})(${JSON.stringify(RECORDER_EVENT)})`;
    await Promise.all(
      drawing.map(async ({ session }) => {
        if (!documentId || (await evaluate(session, askId)) === documentId) await evaluate(session, script);
      }),
    );
  }

  /** With `isForNextLoad`, only the workers that start from now on get it. */
  async setOverride(override: Override, isForNextLoad = false): Promise<void> {
    const wasEmpty = isEmpty(this.#override);
    this.#override = override;
    if (isForNextLoad || (wasEmpty && isEmpty(override))) return;
    const script = await overrideScript(this.#options.readScript, { override, isWorkerRunning: true });
    if (override === this.#override) await this.#evaluateInAll(script);
  }

  get #sight(): RecorderCommand {
    return this.#isHidden ? 'hidden' : 'shown';
  }

  /** A hidden tab stops its workers' frames, which from inside one looks like a stall. */
  #watchVisibility(): void {
    if (this.#isWatchingVisibility) return;
    this.#isWatchingVisibility = true;
    void watchVisibility(this.#options.page, (isHidden) => {
      this.#isHidden = isHidden;
      void this.command(this.#sight);
    }).then(() => (this.#isWatchingVisibility = false));
  }

  #evaluateInAll(expression: string): Promise<unknown> {
    return Promise.all(Array.from(this.workers, ({ session }) => evaluate(session, expression)));
  }
}
