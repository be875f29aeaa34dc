import type * as v from 'valibot';
import type { Context, RecordedDocument, Stack } from './model.ts';
import { overrideEvents } from './override-schema.ts';
import type { CaptureEvent } from './schema.ts';

/** What a tier override did to a document. */
export type DocumentOverride = Record<string, never>;

export type OverrideEvent = v.InferOutput<(typeof overrideEvents)[number]>;

export interface OverrideScope {
  document: RecordedDocument;
  /** Added to an event's time, it gives the time on the capture's clock. */
  offsetMs: number;
  context(id: number): Context | undefined;
  stack(id: number): Stack | undefined;
}

const schemas: readonly { entries: { type: { literal: string } } }[] = overrideEvents;
const TYPES = new Set(schemas.map(({ entries }) => entries.type.literal));

export function isOverrideEvent(event: CaptureEvent): event is OverrideEvent {
  return TYPES.has(event.type);
}

export function addOverrideEvent(_event: OverrideEvent, _scope: OverrideScope): void {}
