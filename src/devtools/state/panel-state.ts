import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { mainContext } from '../../analysis/main-context.ts';
import type { Context, Program, Texture } from '../../capture/model.ts';
import { OverrideState } from '../override/override-state.ts';
import type { Session } from '../session/session.ts';
import { Inspections } from './inspections.ts';
import { Scope } from './scope.ts';
import { paintedSnapshots, type Snapshot } from './snapshot.ts';

export type Theme = 'light' | 'dark';

/** What every view shares: the session, and which of its contexts is showing. */
export class PanelState {
  readonly session: Session;
  readonly theme: ReadonlySignal<Theme>;
  readonly snapshot: ReadonlySignal<Snapshot>;
  readonly inspections: Inspections;
  readonly override: OverrideState;
  readonly viewId = signal('overview');
  /** Waits here until the Shaders view has selected it. */
  readonly requestedProgram = signal<Program | null>(null);
  /** Likewise for the Textures view, and for the Draws view a draw's index in the inspected frame. */
  readonly requestedTexture = signal<Texture | null>(null);
  readonly requestedDrawIndex = signal<number | null>(null);
  readonly #picked = signal<Context | null>(null);
  readonly #scopes = new WeakMap<Context, Scope>();

  /** Null while the panel follows the main context. A pick doesn't outlive its capture. */
  readonly pickedContext = computed(() => {
    const picked = this.#picked.value;
    return picked && this.snapshot.value.capture.contexts[picked.index] === picked ? picked : null;
  });
  readonly mainContext = computed(() => mainContext(this.snapshot.value.capture));
  readonly scope = computed(() => {
    const context = this.pickedContext.value ?? this.mainContext.value;
    if (!context) return undefined;
    const scope = this.#scopes.get(context) ?? new Scope(context, this.snapshot, this.session.thresholds);
    if (!this.#scopes.has(context) && !this.session.isLive) scope.viewport.fitAll();
    this.#scopes.set(context, scope);
    return scope;
  });

  constructor(session: Session, theme: ReadonlySignal<Theme>) {
    this.session = session;
    this.theme = theme;
    this.override = new OverrideState(session, () => this.pickContext(null));
    this.snapshot = paintedSnapshots(session);
    this.inspections = new Inspections(session, this.snapshot);
    if (session.isLive) effect(() => this.#dropStaleLoadingMark(this.mainContext.value));
  }

  pickContext(context: Context | null): void {
    this.#picked.value = context;
  }

  /** `select` picks what the view is to show, in the same update. */
  showView(id: string, select?: () => void): void {
    batch(() => {
      this.viewId.value = id;
      select?.();
    });
  }

  showProgram(program: Program): void {
    this.#showIn('shaders', program.context, () => (this.requestedProgram.value = program));
  }

  showTexture(texture: Texture): void {
    this.#showIn('textures', texture.context, () => (this.requestedTexture.value = texture));
  }

  showDraw(context: Context, drawIndex: number): void {
    this.#showIn('draws', context, () => (this.requestedDrawIndex.value = drawIndex));
  }

  reloadCold(script?: string): void {
    this.pickContext(null);
    this.session.reloadCold(script);
  }

  /** Whoever reloads wants to see the new page. */
  reload(): void {
    this.pickContext(null);
    this.session.reload();
  }

  /** Null has it found for each context. */
  setLoadingEnd(loadingEndsAtMs: number | null): void {
    this.session.setThresholds({ ...this.session.thresholds.peek(), loadingEndsAtMs });
  }

  #showIn(viewId: string, context: Context, select: () => void): void {
    this.showView(viewId, () => {
      if (context !== this.scope.value?.context) this.pickContext(context);
      select();
    });
  }

  /** A mark that was set for an earlier page would count all of a new page's loading as play. */
  #dropStaleLoadingMark(context: Context | undefined): void {
    const markMs = this.session.thresholds.peek().loadingEndsAtMs;
    const firstContext = context?.document.contexts[0];
    if (markMs !== null && firstContext && markMs < firstContext.atMs) this.setLoadingEnd(null);
  }
}

export const PanelContext = createContext<PanelState | null>(null);

export function usePanel(): PanelState {
  return useContext(PanelContext)!;
}
