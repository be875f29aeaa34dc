/** A phone spends about a tenth of a millisecond on a draw, so fewer than this are not worth a change. */
export const MIN_SAVED_DRAWS = 50;
/** A page that would keep more than three quarters of its draws is batched well enough. */
export const MIN_SAVED_SHARE = 0.25;
/** At that rate these fill a 60 Hz frame on a phone, and a thousand are felt on a laptop. */
export const MEDIUM_SAVED_DRAWS = 200;
export const HIGH_SAVED_DRAWS = 1000;

/** A pass costs more than its draws, but a handful of them is still no problem. */
export const MIN_UNCHANGED_TARGET_DRAWS = 20;

/** A redundant call costs well under a microsecond, so it takes this many to show. */
export const MIN_REDUNDANT_CALLS = 1000;
export const MIN_REDUNDANT_SHARE = 0.25;
