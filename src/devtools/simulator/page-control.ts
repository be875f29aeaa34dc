import { batch, effect, signal } from '@preact/signals';
import { messageOf } from '../../message-of.ts';
import {
  calibrate,
  type Calibration,
  CalibrationError,
  type CalibrationStep,
} from '../../tiers/calibration.ts';
import { traceOf } from '../../tiers/capture-trace.ts';
import { Drive } from '../../tiers/drive.ts';
import type { LivePage } from '../../tiers/live-page.ts';
import type { LiveQuality } from '../../tiers/override.ts';
import type { PanelState } from '../state/panel-state.ts';
import type { SimulatorState } from './simulator-state.ts';

/** A calibration can't go on without frames. A drive waits for them. */
const SILENCE_MS = 5000;
const NO_FRAMES = 'The page has stopped drawing. Keep it animating, and in sight, while you calibrate.';

type Task = 'calibrating' | 'driving';

function isSameQuality(a: LiveQuality | undefined, b: LiveQuality | undefined): boolean {
  return (['tier', 'pixelRatioCap', 'anisotropyCap'] as const).every((name) => a?.[name] === b?.[name]);
}

/** Calibrates or drives the running page, one at a time, and puts its live settings back afterwards. */
export class PageControl {
  readonly task = signal<Task | null>(null);
  readonly steps = signal<readonly CalibrationStep[]>([]);
  readonly calibration = signal<Calibration | null>(null);
  /** The latest, which stays after it has stopped. The object is new whenever the drive has news. */
  readonly driven = signal<{ drive: Drive } | null>(null);
  /** Why the latest task ended by itself. */
  readonly problem = signal<string | null>(null);
  readonly #panel: PanelState;
  readonly #simulator: SimulatorState;
  #lifetime = new AbortController();

  constructor(panel: PanelState, simulator: SimulatorState) {
    this.#panel = panel;
    this.#simulator = simulator;
  }

  calibrate(): Promise<void> {
    return this.#run('calibrating', async (page) => {
      batch(() => {
        this.steps.value = [];
        this.calibration.value = null;
      });
      const { model } = this.#simulator.conditions.peek();
      const result = await calibrate(page, model, (steps) => (this.steps.value = steps));
      this.calibration.value = result;
      if (result.fit) this.#simulator.setModel({ fit: result.fit });
    });
  }

  drive(): Promise<void> {
    return this.#run('driving', (page) => {
      const drive = new Drive(page, this.#simulator.setup.peek());
      const tell = (): void => void (this.driven.value = { drive });
      tell();
      return drive.run(tell);
    });
  }

  stop(): void {
    this.#lifetime.abort(null);
  }

  async #run(task: Task, work: (page: LivePage) => Promise<void>): Promise<void> {
    const { session } = this.#panel;
    const context = this.#panel.scope.peek()?.context;
    if (!context || this.task.peek()) return;
    const lifetime = (this.#lifetime = new AbortController());
    const earlier = session.override.peek().live;
    /** Null while a change of ours is under way. */
    let ours: LiveQuality | undefined | null = earlier;
    const isOverruled = (): boolean => ours !== null && !isSameQuality(session.override.value.live, ours);
    const pageCount = (): number => session.capture.documents.filter(({ realm }) => realm === 'page').length;
    const [capture, pages] = [session.capture, pageCount()];
    let wake = (): void => {};
    lifetime.signal.addEventListener('abort', () => wake());
    // The panel's own snapshot stands still while it is hidden.
    const unwatch = effect(() => {
      void [session.revision.value, session.override.value];
      if (session.capture !== capture || pageCount() !== pages)
        lifetime.abort('The page was reloaded or left.');
      else if (isOverruled()) lifetime.abort('The page’s live settings were changed elsewhere.');
      wake();
    });
    let heard = { frames: 0, atMs: 0 };
    const page: LivePage = {
      context,
      async setQuality(quality) {
        lifetime.signal.throwIfAborted();
        ours = null;
        await session.setLiveQuality(quality);
        ours = quality;
        lifetime.signal.throwIfAborted();
      },
      async nextBatch() {
        lifetime.signal.throwIfAborted();
        const { length: frames } = traceOf(context);
        if (frames !== heard.frames || heard.atMs === 0) heard = { frames, atMs: performance.now() };
        else if (task === 'calibrating' && performance.now() - heard.atMs >= SILENCE_MS)
          throw new CalibrationError(NO_FRAMES);
        let timer: ReturnType<typeof setTimeout> | undefined;
        await new Promise<void>((resolve) => (timer = setTimeout((wake = resolve), SILENCE_MS)));
        clearTimeout(timer);
        lifetime.signal.throwIfAborted();
      },
    };
    batch(() => {
      this.task.value = task;
      this.problem.value = null;
    });
    const report = (error: unknown): void =>
      void (this.problem.value = error === null ? null : messageOf(error));
    await work(page).catch(report);
    unwatch();
    // Settings that the user has made since are theirs to keep.
    if (!isOverruled()) await session.setLiveQuality(earlier ?? null).catch(report);
    this.task.value = null;
  }
}
