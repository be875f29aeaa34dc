/** A page without an engine links everything in one function of its own, so that line tells no program apart. */
import type { RecordedDocument, Stack } from '../capture/model.ts';
import type { StackFrame } from '../capture/schema.ts';
import { generatedFrames } from '../capture/stack-frames.ts';

/** A loop's render call is reached in a way or two. A helper is reached in one for each program. */
const MIN_ROUTES = 3;
/** Enough to tell routes apart. A long stack's outer end is cut off at varying places. */
const ROUTE_CALLERS = 5;

interface Scan {
  readLinks: number;
  stacks: Set<Stack>;
  /** By a line's place: the stacks outside it, up to `MIN_ROUTES` of them. */
  routes: Map<string, Set<string>>;
}

/** A capture only grows, so each link is looked at once. */
const scans = new WeakMap<RecordedDocument, Scan>();

function placeOf({ generated: { url, line, column } }: StackFrame): string {
  return `${url}:${line}:${column}`;
}

function addRoutes({ routes }: Scan, stack: Stack): void {
  const places = generatedFrames(stack).map(placeOf);
  for (const [depth, place] of places.entries()) {
    const known = routes.get(place) ?? new Set();
    routes.set(place, known);
    if (known.size < MIN_ROUTES) known.add(places.slice(depth + 1, depth + 1 + ROUTE_CALLERS).join());
  }
}

export function isLinkHelper(document: RecordedDocument, frame: StackFrame): boolean {
  const scan = scans.get(document) ?? { readLinks: 0, stacks: new Set(), routes: new Map() };
  scans.set(document, scan);
  for (; scan.readLinks < document.links.length; scan.readLinks++) {
    const { stack } = document.links[scan.readLinks]!;
    if (stack && !scan.stacks.has(stack)) addRoutes(scan, stack);
    if (stack) scan.stacks.add(stack);
  }
  return (scan.routes.get(placeOf(frame))?.size ?? 0) >= MIN_ROUTES;
}
