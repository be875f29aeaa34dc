/**
 * This code is served from the app's origin, and may even be in the app's own bundle, so no URL tells its frames
 * from the app's. The build wraps all of it in one function, which takes a stack as its first act and as its last.
 * Whatever lies between those two places is ours, however it has been bundled and minified since.
 */

/** The end of a line of any browser's stack. The URL is whatever follows the last bracket, space or "@". */
const PLACE = /([^\s(@]*):(\d+):(\d+)\)?$/;
/** Keeps a long data URL from being searched from each of its characters. */
const MAX_PLACE_CHARS = 200;
const MAX_COLUMN = 2 ** 30;

interface Place {
  url: string;
  /** Orders the places of one script. */
  offset: number;
}

function placeOf(line: string): Place | undefined {
  const [, url, row, column] = PLACE.exec(line.slice(-MAX_PLACE_CHARS)) ?? [];
  return url === undefined
    ? undefined
    : { url: url.slice(-MAX_PLACE_CHARS / 2), offset: Number(row) * MAX_COLUMN + Number(column) };
}

/** Returns what takes our frames out of a stack. It changes none if the runtime gives no places. */
export function ownFrameRemover(boundStacks: readonly unknown[]): (stack: string) => string {
  const [first, last] = boundStacks.map((stack) => String(stack).split('\n').map(placeOf).find(Boolean));
  if (!first || !last) return (stack) => stack;
  const isOwn = (line: string): boolean => {
    const place = line.includes(first.url) ? placeOf(line) : undefined;
    return place?.url === first.url && place.offset >= first.offset && place.offset <= last.offset;
  };
  return (stack) =>
    stack
      .split('\n')
      .filter((line) => !isOwn(line))
      .join('\n');
}
