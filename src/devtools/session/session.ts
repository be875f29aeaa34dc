import type { ReadonlySignal } from '@preact/signals';
import type { Hitch } from '../../analysis/hitch.ts';
import type { Thresholds } from '../../analysis/thresholds.ts';
import type { WorkerRecording } from '../../background/protocol.ts';
import type { Capture } from '../../capture/capture.ts';
import type { StackFrame } from '../../capture/schema.ts';
import type { SourceLoader } from '../../capture/stack-mapper.ts';
import type { InspectorRequest } from '../../content/inspector/requests.ts';
import type { SpectorReply, SpectorRequest } from '../../spector/protocol.ts';
import type { OverrideSession } from '../override/override-session.ts';

/** All that the views know of the world. They use no extension API, so they can be drawn in a plain page too. */
export interface Session extends OverrideSession {
  /** Grows in place, and is replaced when it is cleared. Read `revision` to hear of either. */
  readonly capture: Capture;
  readonly revision: ReadonlySignal<number>;
  /** In order of time. */
  readonly hitches: ReadonlySignal<readonly Hitch[]>;
  readonly thresholds: ReadonlySignal<Thresholds>;
  /** The next document in this tab will be recorded from its first script. */
  readonly isArmed: ReadonlySignal<boolean>;
  /** The browser's reason why the page now showing can't be recorded. */
  readonly problem: ReadonlySignal<string | null>;
  /** Something went wrong in the extension, such as full storage or a reloaded extension. */
  readonly fault: ReadonlySignal<string | null>;

  /** False for a saved capture, which has no page to ask or to change. */
  readonly isLive: boolean;
  /** Whether this tab's workers are recorded, or why they can't be. */
  readonly workers: ReadonlySignal<WorkerRecording>;

  /** The capture's records as JSON, for saving. A live one first gets a new cover. */
  recordLines(): Promise<string[]>;
  recordWorkers(): void;
  setThresholds(thresholds: Thresholds): void;
  /** Keeps what has been recorded. */
  reload(): void;
  /** As `reload`, with the browser's program cache defeated. `script` runs before the top page's own. */
  reloadCold(script?: string): void;
  clearAndReload(): void;
  /** Asks the page for the single calls of its latest frames, which then arrive in `callLogs`. */
  requestLatestCalls(): void;
  /** What an inspection or a picture request gives arrives in the capture. */
  askInspector(request: InspectorRequest): void;
  /** Never rejects: a page that can't be reached gives a `failed` reply. */
  askSpector(request: SpectorRequest): Promise<SpectorReply>;
  openInSources(frame: StackFrame): void;
}

/** What differs between DevTools and the toolbar button's page. */
export interface SessionHost {
  tabId: number;
  sources: SourceLoader;
  /** One that doesn't must leave the thresholds of an open panel alone. */
  showsHitches: boolean;
  openInSources(frame: StackFrame): void;
  /** `script` runs before the top page's own. */
  reload(script: string | undefined): void;
  watchDebugger?(currentCapture: () => Capture | null): void;
}
