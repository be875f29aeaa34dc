/** The messages on the background's two kinds of port. */
import type { Hitch } from '../analysis/hitch.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { MappedStacks } from '../capture/schema.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import type { RecorderCommand } from '../content/page-events.ts';
import type { SpectorRequest } from '../spector/protocol.ts';
import type { Override } from '../tiers/override.ts';

export const BRIDGE_PORT = 'bridge';
export const PANEL_PORT = 'panel';

/** A panel holds this Web Lock for as long as it is open, even while it is frozen. */
export function panelLockName(tabId: number): string {
  return `panel ${tabId}`;
}

export type WorkerRecording =
  | { state: 'on' }
  | { state: 'off'; failure?: string }
  | { state: 'unavailable'; reason: string };

export interface BridgedBatch {
  /** Counts this bridge's batches. */
  serial: number;
  batchJson: string;
}

/** `done` answers each command, after the batches that it caused. */
export type FromBridge = BridgedBatch | 'done';

export interface TrackEntry {
  track: 'Hitches' | 'Compiles';
  label: string;
  startEpochMs: number;
  durationMs: number;
}

export type ToBridge =
  /** Every batch up to this one needs no resending. */
  | { type: 'stored'; serial: number }
  | { type: 'command'; command: RecorderCommand }
  | { type: 'liftOverride' }
  | { type: 'track'; entries: TrackEntry[] };

export type FromPanel =
  /** The first message on each connection. The tab stays armed for as long as the panel keeps one. */
  | { type: 'arm'; tabId: number; recordCount: number; thresholds?: Thresholds; override?: Override }
  /** Keeps the browser from stopping an idle background. */
  | { type: 'renew' }
  | { type: 'setThresholds'; thresholds: Thresholds }
  | { type: 'addMappedStacks'; record: MappedStacks }
  | { type: 'sendLatestCalls' }
  /** Has the page's latest batches and a new cover added. The answer is `done`, with the same `serial`. */
  | { type: 'catchUp'; serial: number }
  /** The answers are `lines`, and then `done`. */
  | { type: 'readLines'; serial: number }
  /** Ends the toolbar button's lease. */
  | { type: 'releaseToolbar' }
  | { type: 'recordWorkers' }
  | { type: 'askInspector'; request: InspectorRequest }
  /** The answer is the `spectorReply` with the same `serial`. */
  | { type: 'askSpector'; serial: number; request: SpectorRequest }
  /** The answer is `done`. */
  | { type: 'setOverride'; serial: number; override: Override; isForNextLoad: boolean }
  /** Sets whether the next load is cold. The answer is `reloadPrepared`. */
  | { type: 'prepareReload'; isCold: boolean }
  | { type: 'clearAndReload' };

export type ToPanel =
  /** `problem` says why the page now showing can't be recorded. The tab is armed all the same. */
  | { type: 'armed'; problem: string | null }
  /** The panel's copy of the capture is void; the records that follow start a new one. */
  | { type: 'cleared' }
  /** Records as JSON, in the capture's order, and the hitches that they add or change. */
  | { type: 'records'; lines: string[]; hitches: Hitch[] }
  /** Replaces the panel's list. */
  | { type: 'allHitches'; hitches: Hitch[] }
  | { type: 'lines'; serial: number; lines: string[] }
  | { type: 'workers'; workers: WorkerRecording }
  | { type: 'reloadPrepared' }
  | { type: 'done'; serial: number; failure?: string }
  /** As the page gave it, unchecked; null if the page has gone. */
  | { type: 'spectorReply'; serial: number; reply: unknown }
  | { type: 'fault'; message: string };

export interface RecentCapture {
  id: number;
  /** Of its latest top page. */
  url: string;
  title: string;
  endedAtEpochMs: number;
  frameCount: number;
  hitchCount: number;
  bytes: number;
}
