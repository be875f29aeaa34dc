import type { FunctionComponent } from 'preact';
import { Device } from './device/device.tsx';
import { Draws } from './draws/draws.tsx';
import { Overview } from './overview/overview.tsx';
import { Shaders } from './shaders/shaders.tsx';
import { Simulator } from './simulator/simulator.tsx';
import { Textures } from './textures/textures.tsx';

export interface View {
  id: string;
  title: string;
  /**
   * It has the session from `usePanel`, and the context from `useScope`. Only the Simulator's is drawn while
   * there is no context.
   */
  Body: FunctionComponent;
}

/** The toolbar shows these as tabs once there is more than one. */
export const VIEWS: readonly [View, ...View[]] = [
  { id: 'overview', title: 'Overview', Body: Overview },
  { id: 'shaders', title: 'Shaders', Body: Shaders },
  { id: 'draws', title: 'Draws', Body: Draws },
  { id: 'textures', title: 'Textures', Body: Textures },
  { id: 'device', title: 'Device', Body: Device },
  { id: 'simulator', title: 'Simulator', Body: Simulator },
];
