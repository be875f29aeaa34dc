/** Every way in which a capture leaves the panel. Each is made from the shared lines, so none can hold more. */
import { captureOfLines } from '../../capture/capture-of-lines.ts';
import { reportAsJson } from '../../report/json.ts';
import { reportAsMarkdown } from '../../report/markdown.ts';
import { buildReport } from '../../report/report.ts';
import { captureAsTrace } from '../../report/trace.ts';
import { captureFile, reportPage, type ReportSettings } from './report-page.ts';
import { reportTemplate } from './template.ts';

export interface Format {
  label: string;
  use: string;
  extension: string;
  write: (sharedLines: readonly string[], settings: ReportSettings) => string | Promise<string | Blob>;
}

export const FILE_FORMATS: readonly Format[] = [
  {
    label: 'HTML report',
    use: 'Every view, offline in any browser',
    extension: 'html',
    write: async (lines, settings) => reportPage(await reportTemplate(), lines, settings),
  },
  {
    label: 'Capture',
    use: 'To open, compare or check against a budget',
    extension: 'hitchscope',
    write: captureFile,
  },
  {
    label: 'JSON',
    use: 'Figures and findings, for scripts',
    extension: 'json',
    write: (lines, { thresholds }) => reportAsJson(buildReport(captureOfLines(lines), thresholds)),
  },
  {
    label: 'Trace',
    use: 'For Perfetto, or Chrome’s Performance panel',
    extension: 'trace.json',
    write: (lines, { thresholds }) => captureAsTrace(captureOfLines(lines), thresholds),
  },
];

export function markdownOf(sharedLines: readonly string[], { thresholds }: ReportSettings): string {
  return reportAsMarkdown(buildReport(captureOfLines(sharedLines), thresholds));
}
