/**
 * What each context holds on the GPU, and how its textures are used. Binds and draws only count up in the
 * shadows. They are gathered here once a batch, and a long table of them is sent only every few seconds.
 */
import type { CaptureEvent, EventOf } from '../../capture/schema.ts';
import { guarded } from './faults.ts';
import { roundMs } from './frame-queue.ts';
import type { Journal, Summary } from './journal.ts';
import type { TextureShadow } from './texture-shadow.ts';

/** A table this short costs no more than the batch's own frames. */
const SHORT_TABLE_CELLS = 32 * 3;
const LONG_TABLE_INTERVAL_MS = 4000;

// Taken now, since pages replace them for their own ends.
const now = performance.now.bind(performance);
const later = queueMicrotask.bind(globalThis);

export const Pool = { textures: 0, targets: 1, buffers: 2 } as const;

interface Holding {
  release(isCollected: boolean): void;
}

interface Bindings {
  /** Credits the textures that are still bound with the draws so far, and returns their number. */
  settleDraws(): number;
}

/** One document's inventories, and the finalizers that must outlive their contexts. */
class Ledger implements Summary {
  readonly inventories = new Map<number, Inventory>();
  readonly finalizers = new FinalizationRegistry<Holding>(guarded((holding) => holding.release(true)));
  readonly #journal: Journal;

  constructor(journal: Journal) {
    this.#journal = journal;
    journal.noteChange(this);
  }

  summarize(isFinal?: boolean): CaptureEvent {
    // A texture that stays bound is used by draws that never come here, so every batch must look.
    later(guarded(() => this.#journal.noteChange(this)));
    const contexts = [...this.inventories.values()].flatMap((inventory) => inventory.report(isFinal) ?? []);
    return { type: 'resources', contexts };
  }
}

const ledgers = new WeakMap<Journal, Ledger>();

/** One context's, until it is lost. It keeps neither the context nor any of its objects alive. */
export class Inventory {
  readonly journal: Journal;
  readonly contextId: number;
  /** Bytes by `Pool`. */
  readonly memory: [number, number, number] = [0, 0, 0];
  /** Renderbuffers too. A deleted one stays until its last use has been sent. */
  readonly textures = new Set<TextureShadow>();
  readonly #ledger: Ledger;
  readonly #bindings: WeakRef<Bindings>;
  #sentMemory = this.memory.join();
  #tableDueAtMs = 0;
  #draws = 0;

  constructor(journal: Journal, contextId: number, bindings: Bindings) {
    this.journal = journal;
    this.contextId = contextId;
    this.#bindings = new WeakRef(bindings);
    this.#ledger = ledgers.get(journal) ?? new Ledger(journal);
    ledgers.set(journal, this.#ledger);
    this.#ledger.inventories.set(contextId, this);
  }

  nowMs(): number {
    return roundMs(now());
  }

  /** The browser frees an object that the page drops without deleting it. */
  releaseWith(object: object, holding: Holding): void {
    this.#ledger.finalizers.register(object, holding);
  }

  /** Brings the next batch fully up to date. */
  refresh(): void {
    this.#tableDueAtMs = 0;
    for (const texture of this.textures) texture.refresh();
  }

  report(isFinal?: boolean): EventOf<'resources'>['contexts'][number] | undefined {
    const atMs = this.nowMs();
    const bindings = this.#bindings.deref();
    const draws = (this.#draws = bindings?.settleDraws() ?? this.#draws);
    const uses = this.#takeUses(atMs, isFinal);
    const memoryText = this.memory.join();
    const memory = memoryText === this.#sentMemory ? undefined : this.memory;
    this.#sentMemory = memoryText;
    if (!bindings && memoryText === '0,0,0' && this.#ledger.inventories.get(this.contextId) === this)
      this.#ledger.inventories.delete(this.contextId);
    return (memory ?? uses) && { id: this.contextId, atMs, memory, draws, uses };
  }

  #takeUses(atMs: number, isFinal?: boolean): number[] | undefined {
    let isDue = isFinal || atMs >= this.#tableDueAtMs;
    const cells: number[] = [];
    for (const { id, binds, lastDraw, sentDraw } of this.textures) {
      const wasDrawn = lastDraw > sentDraw;
      if (binds > 0 || wasDrawn) cells.push(id, binds, wasDrawn ? this.#draws - lastDraw : -1);
      // Until it is told, a texture would pass for one that is never drawn.
      isDue ||= wasDrawn && sentDraw === 0;
    }
    if (!isDue && cells.length > SHORT_TABLE_CELLS) return undefined;
    this.#tableDueAtMs = atMs + LONG_TABLE_INTERVAL_MS;
    for (const texture of this.textures) {
      if (texture.sentDraw === 0 && texture.lastDraw > 0) texture.refresh();
      texture.binds = 0;
      texture.sentDraw = texture.lastDraw;
      if (texture.isDeleted) this.textures.delete(texture);
    }
    return cells.length > 0 ? cells : undefined;
  }
}
