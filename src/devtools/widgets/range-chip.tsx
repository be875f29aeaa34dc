import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { formatSeconds } from '../labels.ts';
import { ScopeContext } from '../state/scope.ts';
import { Chip } from './buttons.tsx';

/** Says that a range is filtering the view. */
export function RangeChip(): JSX.Element | null {
  const range = useContext(ScopeContext)?.range;
  if (!range?.value) return null;
  const text = `${formatSeconds(range.value.startMs, 2)} to ${formatSeconds(range.value.endMs, 2)}`;
  return <Chip text={text} clearTitle="Clear the range" onClear={() => (range.value = null)} />;
}
