import type { Capture } from '../capture/capture.ts';
import type { Finding } from '../findings/finding.ts';

export interface ChecklistItem {
  id: string;
  title: string;
  status: 'pass' | 'fail' | 'not-applicable';
  /** Why, in a sentence or two. */
  evidence: string;
  /** The findings that fail it. */
  findingIds: string[];
}

export function releaseChecklist(_capture: Capture, _findings: readonly Finding[]): ChecklistItem[] {
  return [];
}
