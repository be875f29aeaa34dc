import { batch, type Signal, signal } from '@preact/signals';
import { WARN_POSSIBLE_PIPELINES } from '../../analysis/shaders/thresholds.ts';
import type { Family, Variant } from '../../analysis/shaders/variant.ts';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { type Scope, useScope } from '../state/scope.ts';

type PaneId = 'programs' | 'families' | 'warmup';

/** What the user has chosen in the Shaders view of one context. It outlives a visit to another view. */
export class ShadersState {
  readonly paneId: Signal<PaneId>;
  readonly detailId = signal('summary');
  readonly variant = signal<Variant | null>(null);
  readonly family = signal<Family | null>(null);
  readonly filterText = signal('');
  readonly isLateOnly = signal(false);
  readonly onlyFamily = signal<Family | null>(null);
  readonly sort = signal({ columnId: 'number', isDescending: false });
  readonly warnPipelines: Signal<number>;

  /** A reload makes a new context, and should leave the user where they were. */
  constructor(previous: ShadersState | undefined) {
    this.paneId = previous?.paneId ?? signal('programs');
    this.warnPipelines = previous?.warnPipelines ?? signal(WARN_POSSIBLE_PIPELINES);
  }

  showVariant(variant: Variant): void {
    batch(() => {
      this.variant.value = variant;
      this.paneId.value = 'programs';
    });
  }

  showFamily(family: Family): void {
    batch(() => {
      this.family.value = family;
      this.paneId.value = 'families';
    });
  }

  listFamily(family: Family): void {
    batch(() => {
      this.onlyFamily.value = family;
      this.filterText.value = '';
      this.isLateOnly.value = false;
      this.showVariant(family.variants[0]!);
    });
  }
}

const states = new WeakMap<Scope | PanelState, ShadersState>();

export function useShadersState(): ShadersState {
  const scope = useScope();
  const panel = usePanel();
  if (!states.has(scope)) {
    const state = new ShadersState(states.get(panel));
    states.set(scope, state).set(panel, state);
  }
  return states.get(scope)!;
}
