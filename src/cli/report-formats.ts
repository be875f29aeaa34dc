import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { OpenedCapture } from '../capture/file.ts';
import type { ReportFormat } from '../report/formats.ts';
import { reportAsJson } from '../report/json.ts';
import { reportAsMarkdown } from '../report/markdown.ts';
import { buildReport } from '../report/report.ts';
import { reportAsText } from '../report/text.ts';
import { captureAsTrace } from '../report/trace.ts';

const WRITERS = { text: reportAsText, json: reportAsJson, md: reportAsMarkdown };

/** Takes a capture that has been through `linesToShare`. `before` is the same route without a warm-up. */
export async function reportAs(
  format: ReportFormat,
  { capture, lines }: OpenedCapture,
  thresholds: Thresholds,
  before?: Capture,
): Promise<string> {
  if (format === 'html') return (await import('./html-report.ts')).reportAsHtml(lines, thresholds);
  if (format === 'trace') return captureAsTrace(capture, thresholds);
  return WRITERS[format](buildReport(capture, thresholds, before));
}
