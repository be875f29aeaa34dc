/** The viewer that needs no extension. A report is this page with a capture in it. */
import { CAPTURE_BLOCK_ID, SETTINGS_BLOCK_ID } from './save/report-page.ts';
import { startViewer } from './start-viewer.tsx';

const { opener } = startViewer();
const blocks = [CAPTURE_BLOCK_ID, SETTINGS_BLOCK_ID].flatMap((id) => document.getElementById(id) ?? []);
// Read as any dropped report is, so that a damaged one gets the same checks and messages.
if (blocks.length > 0) {
  const markup = blocks.map(({ outerHTML }) => outerHTML);
  void opener.open('Hitchscope report', new Blob(['<!doctype html>\n', ...markup]));
  for (const block of blocks) block.remove();
}
