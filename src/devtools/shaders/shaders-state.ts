import { batch, signal } from '@preact/signals';
import { WARN_POSSIBLE_PIPELINES } from '../../analysis/shaders/thresholds.ts';
import type { Family, Variant } from '../../analysis/shaders/variant.ts';
import { type Scope, useScope } from '../state/scope.ts';

/** What the user has chosen in the Shaders view. It outlives a visit to another view. */
export class ShadersState {
  readonly paneId = signal<'programs' | 'families' | 'warmup'>('programs');
  readonly detailId = signal('summary');
  readonly variant = signal<Variant | null>(null);
  readonly family = signal<Family | null>(null);
  readonly filterText = signal('');
  readonly isLateOnly = signal(false);
  readonly onlyFamily = signal<Family | null>(null);
  readonly sort = signal({ columnId: 'number', isDescending: false });
  readonly warnPipelines = signal(WARN_POSSIBLE_PIPELINES);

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

const states = new WeakMap<Scope, ShadersState>();

export function useShadersState(): ShadersState {
  const scope = useScope();
  if (!states.has(scope)) states.set(scope, new ShadersState());
  return states.get(scope)!;
}
