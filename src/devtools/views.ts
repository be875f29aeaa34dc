import type { FunctionComponent } from 'preact';
import { Compare } from './compare/compare.tsx';
import { Device, DeviceWithoutContext } from './device/device.tsx';
import { Draws } from './draws/draws.tsx';
import { Overview } from './overview/overview.tsx';
import type { Session } from './session/session.ts';
import { Shaders } from './shaders/shaders.tsx';
import { Simulator } from './simulator/simulator.tsx';
import { Checklist } from './summary/checklist.tsx';
import { Summary, SummaryWithoutContext } from './summary/summary.tsx';
import { Textures } from './textures/textures.tsx';

export interface View {
  id: string;
  title: string;
  /** It has the session from `usePanel`, and the context from `useScope`. */
  Body: FunctionComponent;
  /** Drawn instead while the capture has no context. A view without one says that there is none. */
  WithoutContext?: FunctionComponent;
  isOnlyForSaved?: boolean;
}

const VIEWS: readonly View[] = [
  {
    id: 'summary',
    title: 'Summary',
    Body: Summary,
    WithoutContext: SummaryWithoutContext,
    isOnlyForSaved: true,
  },
  { id: 'overview', title: 'Overview', Body: Overview },
  { id: 'shaders', title: 'Shaders', Body: Shaders },
  { id: 'draws', title: 'Draws', Body: Draws },
  { id: 'textures', title: 'Textures', Body: Textures },
  { id: 'device', title: 'Device', Body: Device, WithoutContext: DeviceWithoutContext },
  { id: 'simulator', title: 'Simulator', Body: Simulator, WithoutContext: Simulator },
  { id: 'checklist', title: 'Checklist', Body: Checklist },
  { id: 'compare', title: 'Compare', Body: Compare, WithoutContext: Compare },
];

/** In the order of their tabs. */
export function viewsOf({ isLive }: Session): View[] {
  return VIEWS.filter(({ isOnlyForSaved }) => !(isOnlyForSaved && isLive));
}
