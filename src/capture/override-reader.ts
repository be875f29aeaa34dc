import type * as v from 'valibot';
import type { Override } from '../tiers/override.ts';
import type { DeviceProfile } from '../tiers/profiles.ts';
import type { Context, RecordedDocument, Stack } from './model.ts';
import { overrideEvents, type Refusal } from './override-schema.ts';
import type { CaptureEvent } from './schema.ts';
import type { ToCaptureClock } from './timeline.ts';

/** What a tier override did to a document. */
export interface DocumentOverride {
  /** The one that the document began under. */
  profile: DeviceProfile | undefined;
  /** That profile arrived after the page's first script. */
  isLate: boolean;
  /** These lists are in order of time. Each change holds until the next. */
  changes: OverrideChange[];
  refusals: RefusedCall[];
  waits: { atMs: number; durationMs: number }[];
}

export interface OverrideChange extends Override {
  atMs: number;
  /** Only where the change told the page of another pixel ratio. */
  newPixelRatio: number | undefined;
}

export interface RefusedCall extends Refusal {
  context: Context;
  hasFailed: boolean;
  stack: Stack | undefined;
}

export type OverrideEvent = v.InferOutput<(typeof overrideEvents)[number]>;

export interface OverrideScope {
  document: RecordedDocument;
  toCaptureClock: ToCaptureClock;
  context(id: number): Context | undefined;
  stack(id: number): Stack | undefined;
}

const schemas: readonly { entries: { type: { literal: string } } }[] = overrideEvents;
const TYPES = new Set(schemas.map(({ entries }) => entries.type.literal));

export function isOverrideEvent(event: CaptureEvent): event is OverrideEvent {
  return TYPES.has(event.type);
}

export function addOverrideEvent(event: OverrideEvent, scope: OverrideScope): void {
  const forced = (scope.document.override ??= {
    profile: undefined,
    isLate: false,
    changes: [],
    refusals: [],
    waits: [],
  });
  switch (event.type) {
    case 'override': {
      const { override, atMs, newPixelRatio, isLate } = event;
      if (override.profile && !forced.profile) Object.assign(forced, { profile: override.profile, isLate });
      return void forced.changes.push({ ...override, atMs: scope.toCaptureClock(atMs), newPixelRatio });
    }
    case 'refusal': {
      const { method, limit, used, allowed, hasFailed } = event;
      const context = scope.context(event.contextId);
      if (context)
        forced.refusals.push({
          method,
          limit,
          used,
          allowed,
          hasFailed,
          context,
          stack: scope.stack(event.stackId),
        });
      return;
    }
    case 'slowdownWaits':
      for (let at = 0; at < event.cells.length; at += 2)
        forced.waits.push({ atMs: scope.toCaptureClock(event.cells[at]!), durationMs: event.cells[at + 1]! });
  }
}
