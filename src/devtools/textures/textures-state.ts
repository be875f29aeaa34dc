import { batch, type Signal, signal } from '@preact/signals';
import type { Texture } from '../../capture/model.ts';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { type Scope, useScope } from '../state/scope.ts';
import type { KindId } from './texture-columns.ts';

type PaneId = 'list' | 'memory' | 'atlas';
export type Overlay = 'none' | 'filled' | 'sampled';

/** What the user has chosen in the Textures view of one context. It outlives a visit to another view. */
export class TexturesState {
  readonly paneId: Signal<PaneId>;
  readonly texture = signal<Texture | null>(null);
  readonly filterText = signal('');
  readonly kindId = signal<KindId>('live');
  readonly sort = signal({ columnId: 'bytes', isDescending: true });
  readonly overlay = signal<Overlay>('sampled');

  /** A reload makes a new context, and should leave the user where they were. */
  constructor(previous: TexturesState | undefined) {
    this.paneId = previous?.paneId ?? signal('list');
  }

  /** Lifts the filters that could hide it. */
  reveal(texture: Texture): void {
    batch(() => {
      this.texture.value = texture;
      this.filterText.value = '';
      this.kindId.value = texture.isDeleted ? 'freed' : 'live';
      this.paneId.value = 'list';
    });
  }
}

const states = new WeakMap<Scope | PanelState, TexturesState>();

export function useTexturesState(): TexturesState {
  const scope = useScope();
  const panel = usePanel();
  if (!states.has(scope)) {
    const state = new TexturesState(states.get(panel));
    states.set(scope, state).set(panel, state);
  }
  return states.get(scope)!;
}
