import type { JSX } from 'preact';
import {
  hasFailed,
  isLateVariant,
  pipelinesOf,
  type Variant,
  wasWarmed,
} from '../../analysis/shaders/variant.ts';
import { usePanel } from '../state/panel-state.ts';
import { Link } from '../widgets/links.tsx';
import { useShadersState } from './shaders-state.ts';

export function VariantTags({ variant }: { variant: Variant }): JSX.Element {
  const thresholds = usePanel().session.thresholds.value;
  const isWarmed = wasWarmed(variant);
  const isFailed = hasFailed(variant);
  return (
    <>
      {isFailed && (
        <span class="tag" data-tone="bad" title="It did not compile or link">
          failed
        </span>
      )}
      {isWarmed && (
        <span class="tag" data-tone="good" title="A warm-up script had drawn it before the page did">
          warmed
        </span>
      )}
      {!isWarmed && isLateVariant(variant, thresholds) && (
        <span class="tag" data-tone="warning" title="First linked or first drawn after loading">
          late
        </span>
      )}
      {!isFailed && pipelinesOf(variant).length === 0 && <span class="tag">never drawn</span>}
    </>
  );
}

export function variantLabel({ name, link: { program } }: Variant): string {
  return name === `Program ${program.number}` ? name : `${name} #${program.number}`;
}

export function VariantLink({ variant }: { variant: Variant }): JSX.Element {
  const state = useShadersState();
  return <Link onFollow={() => state.showVariant(variant)}>{variantLabel(variant)}</Link>;
}
