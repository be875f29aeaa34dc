import { readFile } from 'node:fs/promises';
import type { Thresholds } from '../analysis/thresholds.ts';
import { reportPage } from '../devtools/save/report-page.ts';
import { distPath } from './dist.ts';

/** The lines go in as they are: pass them through `linesToShare` first. */
export async function reportAsHtml(lines: readonly string[], thresholds: Thresholds): Promise<string> {
  return reportPage(await readFile(distPath('viewer/index.html'), 'utf8'), lines, { thresholds });
}
