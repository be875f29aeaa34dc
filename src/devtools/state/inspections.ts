import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { sum } from '../../analysis/statistics.ts';
import type { Session } from '../session/session.ts';
import type { Snapshot } from './snapshot.ts';

/** `waiting` is for the page to draw; `working` is from its first frame until the result is in. */
export type InspectionStage = 'idle' | 'waiting' | 'working';

/** Asks the page for inspections, and follows the one that is under way. */
export class Inspections {
  readonly #session: Session;
  readonly #snapshot: ReadonlySignal<Snapshot>;
  /** What the capture held at the request, or null while there is none. */
  readonly #before = signal<string | null>(null);

  /** Changes when an inspection arrives, and when the page that was asked has gone. */
  readonly #tally = computed(() => {
    const { contexts, documents } = this.#snapshot.value.capture;
    const latestPage = documents.findLast(({ realm }) => realm === 'page');
    return `${latestPage?.id} ${sum(contexts, ({ inspections }) => inspections.length)}`;
  });

  readonly stage = computed((): InspectionStage => {
    if (this.#before.value === null) return 'idle';
    return this.#snapshot.value.capture.documents.some(({ isBeingInspected }) => isBeingInspected)
      ? 'working'
      : 'waiting';
  });

  constructor(session: Session, snapshot: ReadonlySignal<Snapshot>) {
    this.#session = session;
    this.#snapshot = snapshot;
    // Other documents of the tab may still be waiting for a frame.
    effect(() => {
      if (this.#before.value !== null && this.#before.value !== this.#tally.value) this.cancel();
    });
  }

  start(): void {
    this.#before.value = this.#tally.value;
    this.#session.askInspector({ type: 'inspect' });
  }

  cancel(): void {
    this.#before.value = null;
    this.#session.askInspector({ type: 'cancel' });
  }

  nudge(): void {
    this.#session.askInspector({ type: 'nudge' });
  }
}
