import type { CallSite } from '../analysis/call-site.ts';
import type { ReportedSite } from './report-types.ts';

export function reportSite(site: CallSite | undefined): ReportedSite | null {
  return site
    ? { label: site.label, functionName: site.functionName, ...(site.original ?? site.generated) }
    : null;
}
