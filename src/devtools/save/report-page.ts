/** An HTML report is the viewer's page with two data blocks after it. No text from the page is ever markup. */
import * as v from 'valibot';
import { encodeCapture } from '../../capture/file.ts';
import { captureElement } from '../../capture/report-element.ts';

export const CAPTURE_BLOCK_ID = 'hitchscope-capture';
export const SETTINGS_BLOCK_ID = 'hitchscope-settings';

const SETTINGS_TAG = `<script id="${SETTINGS_BLOCK_ID}" type="application/json">`;
/** The settings come last, and are far shorter than this. */
const TAIL_BYTES = 2000;

const amount = v.pipe(v.number(), v.minValue(0), v.finite());
const settingsSchema = v.object({
  thresholds: v.object({ hitchMs: amount, hitchRatio: amount, loadingEndsAtMs: v.nullable(amount) }),
  /** The context that was picked, where it was not the main one. */
  contextIndex: v.optional(amount),
});

/** What it takes, beside the capture, to show the findings that the sender saw. Only numbers. */
export type ReportSettings = v.InferOutput<typeof settingsSchema>;

export function captureFile(lines: readonly string[]): Promise<Blob> {
  return new Response(encodeCapture(lines)).blob();
}

export async function reportPage(
  template: string,
  lines: readonly string[],
  settings: ReportSettings,
): Promise<string> {
  const captureBlock = captureElement(new Uint8Array(await (await captureFile(lines)).arrayBuffer()));
  return `${template}${captureBlock}\n${SETTINGS_TAG}${JSON.stringify(v.parse(settingsSchema, settings))}</script>\n`;
}

/** Undefined for any file but a report, and for settings that are damaged. */
export async function settingsOfReport(file: Blob): Promise<ReportSettings | undefined> {
  const json = (await file.slice(-TAIL_BYTES).text()).split(SETTINGS_TAG)[1]?.split('<')[0];
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), settingsSchema), json);
  return result.success ? result.output : undefined;
}
