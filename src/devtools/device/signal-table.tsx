import type { JSX } from 'preact';
import { callSite } from '../../analysis/call-site.ts';
import type { SignalRow } from '../../analysis/device/signals.ts';
import { useScope } from '../state/scope.ts';
import { SiteLink } from '../widgets/links.tsx';

function FirstRead({ id }: Pick<SignalRow, 'id'>): JSX.Element | null {
  const { device, isAttachedLate } = useScope().document;
  // A page learns these from extensions, which have a pane of their own.
  if (id === 'floatTargets' || id === 'instancing') return null;
  if (!device.reads.has(id)) return <span class="subtle">{isAttachedLate ? 'not seen' : 'no'}</span>;
  const site = callSite(device.reads.get(id));
  return site ? <SiteLink site={site} /> : <>yes</>;
}

export function SignalTable({
  title,
  rows,
}: {
  title: string;
  rows: readonly SignalRow[];
}): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <table class="device-table signal-table">
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col">Value</th>
          <th scope="col">Read by the page</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, label, code, value, note }) => (
          <tr key={id} data-signal={id}>
            <th scope="row">
              {label} <span class="code subtle">{code}</span>
            </th>
            <td>
              <span class="value">{value ?? <i>unavailable</i>}</span> <span class="subtle">{note}</span>
            </td>
            <td class="read">
              <FirstRead id={id} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
