/** The turn between neighbours that spreads points most evenly over a disc. */
export const GOLDEN_ANGLE_RAD = Math.PI * (3 - Math.sqrt(5));
