/** Each variant can be drawn in this many common states: 3 blend modes × 2 culling modes × 2 target formats. */
export const STATES_PER_VARIANT = 12;
/** A real game uses 50 to 300 pipelines, so a family that could make more than this can't all be warmed. */
export const WARN_POSSIBLE_PIPELINES = 500;

/** Links with less idle time between them than this came from one event. About nine frames at 60 Hz. */
export const BURST_GAP_MS = 150;
/** Engines rebuild a material only when it is next drawn, so one change can trickle in for this long. */
export const REBUILD_GAP_MS = 2000;
/** Two new programs with a difference in common can be chance; three seldom are. */
export const MIN_REBUILT_PROGRAMS = 3;

/** Unnamed programs that share more than half their lines, numbers aside, come from one template. */
export const MIN_FAMILY_LIKENESS = 0.55;

/** A wait for a link that takes a quarter of a 60 Hz frame is worth avoiding during play. */
export const BLOCKING_WAIT_MS = 4;
/** While loading, waiting in turn costs little until there are more links than a machine has threads. */
export const MIN_LINKS_WAITED_IN_TURN = 10;
/** Engines that link in parallel draw a few frames later. After this many, the draw isn't merely pending. */
export const FRAMES_TO_FIRST_DRAW = 10;
/** One or two spare programs serve an option that this route left off, and building them early is right. */
export const MIN_UNDRAWN_PROGRAMS = 3;

/** Heavy apps have a few hundred programs. Past this many, a new one is compared only with the latest. */
export const MAX_COMPARED = 1000;
