/** What a capture holds, for someone who is about to share it. */
import { encodeCapture } from './file.ts';
import type { CaptureRecord } from './schema.ts';
import { isOutline } from './shared-sources.ts';
import { BLANK_PNG, eventsOf, MAY_NEED_CHANGE, UrlRemover } from './sharing.ts';

/** Sizes are of the compressed file. An HTML report holds that as base64, which takes a third more. */
export interface ContentsSummary {
  /** With everything in. */
  totalBytes: number;
  shaderSources: { count: number; bytes: number };
  /** `count` is of textures' pictures, and `bytes` includes the screenshot. */
  pictures: { count: number; bytes: number; hasScreenshot: boolean };
  /** The distinct URLs, stacks and names that have credentials, a query string or a fragment. */
  urlDetails: { count: number };
}

const BYTES_PER_BASE64_CHAR = 3 / 4;

async function compressedBytes(lines: readonly string[]): Promise<number> {
  return lines.length === 0 ? 0 : (await new Response(encodeCapture(lines)).blob()).size;
}

export async function summarizeContents(lines: readonly string[]): Promise<ContentsSummary> {
  const urlRemover = new UrlRemover();
  const sources: string[] = [];
  let [pictureCount, pictureChars, screenshotChars] = [0, 0, 0];
  for (const line of lines) {
    if (!MAY_NEED_CHANGE.test(line)) continue;
    const record = JSON.parse(line) as CaptureRecord;
    if (record.type === 'cover') screenshotChars = record.screenshotUrl?.length ?? 0;
    for (const event of eventsOf(record)) {
      if (event.type === 'source' && !isOutline(event.text)) sources.push(JSON.stringify(event));
      if (event.type !== 'texturePicture' || !event.picture || event.picture.png === BLANK_PNG) continue;
      pictureCount++;
      pictureChars += event.picture.png.length;
    }
    urlRemover.clean(record);
  }
  return {
    totalBytes: await compressedBytes(lines),
    shaderSources: { count: sources.length, bytes: await compressedBytes(sources) },
    pictures: {
      count: pictureCount,
      bytes: Math.round((pictureChars + screenshotChars) * BYTES_PER_BASE64_CHAR),
      hasScreenshot: screenshotChars > 0,
    },
    urlDetails: { count: urlRemover.changedTexts.size },
  };
}
