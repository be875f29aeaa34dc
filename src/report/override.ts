import type { RecordedDocument } from '../capture/model.ts';
import type { DocumentOverride } from '../capture/override-reader.ts';

export type ReportedOverride = DocumentOverride;

export function reportOverride(document: RecordedDocument): ReportedOverride | null {
  return document.override ?? null;
}

export function overrideLines(_override: ReportedOverride | null): string[] {
  return [];
}
