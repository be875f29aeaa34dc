import { type Contents, linesToShare } from '../../capture/sharing.ts';
import type { Session } from '../session/session.ts';
import { download } from './download.ts';
import { fileStem } from './file-name.ts';
import { inspectFirst } from './inspect-first.ts';
import { reportPage } from './report-page.ts';
import { reportTemplate } from './template.ts';

export type SaveStage = 'inspecting' | 'writing';

export interface SaveOptions {
  contents?: Contents;
  /** The context that the report opens on, if not the main one. */
  contextIndex?: number;
  /** Once this is aborted, the report is saved without waiting for an inspection. */
  skipInspection?: AbortSignal;
  onStage?: (stage: SaveStage) => void;
}

/** Inspects a frame, if the page draws one in time, and downloads one HTML file. */
export async function saveReport(session: Session, options: SaveOptions = {}): Promise<void> {
  const { contents, contextIndex, skipInspection, onStage } = options;
  onStage?.('inspecting');
  await inspectFirst(session, skipInspection);
  onStage?.('writing');
  const [template, lines] = await Promise.all([reportTemplate(), session.recordLines()]);
  const settings = { thresholds: session.thresholds.peek(), contextIndex };
  const html = await reportPage(template, linesToShare(lines, contents), settings);
  download(`${fileStem(session.capture)}.html`, html);
}
