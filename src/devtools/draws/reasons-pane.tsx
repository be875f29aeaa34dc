import type { JSX } from 'preact';
import { BIT, type Reason, REASONS } from '../../analysis/batching/reasons.ts';
import { formatCount } from '../../analysis/wording.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { Link } from '../widgets/links.tsx';
import { useDrawsState } from './draws-state.ts';

export function ReasonsPane(): JSX.Element {
  const state = useDrawsState();
  const { breakdown, draws, reasonBits } = state.batching;
  if (breakdown.length === 0)
    return <EmptyState title="The frame has one draw, so there is nothing to compare" />;
  const list = (reason: Reason): void =>
    state.list(
      `Differs in: ${REASONS[reason].label}`,
      draws.filter(({ drawIndex }) => reasonBits[drawIndex]! & BIT[reason]),
    );
  return (
    <div class="scroller" tabIndex={0}>
      <p class="note">
        What each draw has that differs from the one before it. A draw can have several reasons, and joins
        only when all of them are mended.
      </p>
      <table class="draws-table">
        <thead>
          <tr>
            <th>Differs in</th>
            <th class="figure">Draws</th>
            <td class="share" />
            <th class="figure" title="Draws that have no other reason">
              Only this
            </th>
            <th>Advice</th>
          </tr>
        </thead>
        <tbody>
          {breakdown.map(({ reason, draws: count, alone }) => (
            <tr key={reason} data-reason={reason}>
              <th scope="row">
                <Link title="List these draws in Frame" onFollow={() => list(reason)}>
                  {REASONS[reason].label}
                </Link>
              </th>
              <td class="figure">{formatCount(count)}</td>
              <td class="share">
                <div style={{ width: `${(100 * count) / (draws.length - 1)}%` }} />
              </td>
              <td class="figure">{formatCount(alone)}</td>
              <td>{REASONS[reason].advice}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
