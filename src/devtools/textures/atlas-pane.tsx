import type { JSX } from 'preact';
import { InspectButton } from '../inspection/inspect-button.tsx';

export function AtlasPane(): JSX.Element {
  return <InspectButton isPrimary />;
}
