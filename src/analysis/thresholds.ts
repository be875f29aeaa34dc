export interface Thresholds {
  /** About two refreshes at 60 Hz: a shorter frame is hard to notice. */
  hitchMs: number;
  /** Times the median frame. It keeps a page that is steadily slow from being one long hitch. */
  hitchRatio: number;
  /** Where the user has put the end of loading, on the capture's clock; null to find it for each context. */
  loadingEndsAtMs: number | null;
}

export const DEFAULT_THRESHOLDS: Thresholds = { hitchMs: 30, hitchRatio: 3, loadingEndsAtMs: null };

/** Two seconds at 60 Hz: long enough to ignore a spike, short enough to follow a change of scene. */
export const MEDIAN_WINDOW_FRAMES = 120;
/** With fewer, the median would be that of the loading frames. */
export const MIN_MEDIAN_FRAMES = 60;
/** Half a second of unbroken drawing means that the app is running. */
export const LOADING_RUN_FRAMES = 30;
