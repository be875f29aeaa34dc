import { computed, type Signal, signal } from '@preact/signals';
import { HitchFinder, mergeHitches } from '../../analysis/hitch-finder.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../analysis/thresholds.ts';
import type { Capture } from '../../capture/capture.ts';
import type { SpectorReply } from '../../spector/protocol.ts';
import type { NamedCapture } from '../open/named-capture.ts';
import type { Session } from './session.ts';

const NO_PAGE = 'A saved capture has no page to ask.';

/** A capture from a file. It has no page, so views offer nothing that would ask or change one. */
export class SavedSession implements Session {
  readonly capture: Capture;
  readonly thresholds: Signal<Thresholds>;
  readonly hitches = computed(() =>
    mergeHitches([], new HitchFinder(this.capture, this.thresholds.value).update()),
  );
  readonly isLive = false;
  readonly revision = signal(0);
  readonly isArmed = signal(false);
  readonly problem = signal(null);
  readonly fault = signal(null);
  readonly workers = signal({ state: 'unavailable', reason: NO_PAGE } as const);
  readonly override = signal({});
  readonly savedProfiles = signal([]);
  readonly #lines: readonly string[];

  constructor({ capture, lines, settings }: NamedCapture) {
    this.capture = capture;
    this.#lines = lines;
    this.thresholds = signal(settings?.thresholds ?? DEFAULT_THRESHOLDS);
  }

  recordLines(): Promise<string[]> {
    return Promise.resolve([...this.#lines]);
  }

  setThresholds(thresholds: Thresholds): void {
    this.thresholds.value = thresholds;
  }

  askSpector(): Promise<SpectorReply> {
    return Promise.resolve({ type: 'failed', reason: NO_PAGE });
  }

  saveProfile(): Promise<void> {
    return Promise.reject(new Error('Profiles are kept only by the panel.'));
  }

  async setOverride(): Promise<void> {}
  async setLiveQuality(): Promise<void> {}
  recordWorkers(): void {}
  reload(): void {}
  reloadCold(): void {}
  clearAndReload(): void {}
  requestLatestCalls(): void {}
  askInspector(): void {}
  openInSources(): void {}
}
