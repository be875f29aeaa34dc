import './atlas-pane.css';
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { AtlasOptions } from '../../analysis/atlas/candidates.ts';
import { DEFAULT_PACK_OPTIONS, type PackOptions } from '../../analysis/atlas/pack.ts';
import { InspectButton } from '../inspection/inspect-button.tsx';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { Proposal } from './atlas-proposal.tsx';
import { Repacks } from './atlas-repacks.tsx';

/** They outlive the pane, which is left whenever a texture's link is followed. */
const options = signal<AtlasOptions>(DEFAULT_PACK_OPTIONS);

function PixelField(props: {
  name: keyof PackOptions;
  label: string;
  min: number;
  max: number;
}): JSX.Element {
  const { name, label, min, max } = props;
  return (
    <label>
      {label}{' '}
      <input
        type="number"
        required
        name={name}
        min={min}
        max={max}
        value={options.value[name]}
        onChange={({ currentTarget: input }) => {
          if (input.reportValidity()) options.value = { ...options.value, [name]: input.valueAsNumber };
        }}
      />{' '}
      px
    </label>
  );
}

export function AtlasPane(): JSX.Element {
  const inspection = useScope().inspection.value;
  if (!inspection) {
    return (
      <EmptyState title="No frame has been inspected">
        <p>An inspection shows which textures break batches, and which sheets are mostly empty.</p>
        <InspectButton isPrimary />
      </EmptyState>
    );
  }
  return (
    <div class="atlas scroller">
      <div class="atlas-options">
        <PixelField name="pagePx" label="Page size" min={64} max={8192} />
        <PixelField name="paddingPx" label="Padding" min={0} max={64} />
        <label title="Also pack the textures that repeat, or may do so">
          <input
            type="checkbox"
            checked={options.value.ignoresWrap}
            onChange={({ currentTarget }) =>
              (options.value = { ...options.value, ignoresWrap: currentTarget.checked })
            }
          />{' '}
          No texture tiles
        </label>
      </div>
      <Proposal inspection={inspection} options={options.value} />
      <Repacks inspection={inspection} options={options.value} />
    </div>
  );
}
