import { Capture } from './capture.ts';
import { parseJson, recordSchema } from './schema.ts';

/** Takes records as JSON. Throws a `CaptureError`. */
export function captureOfLines(lines: readonly string[]): Capture {
  const capture = new Capture();
  for (const line of lines) capture.add(parseJson(recordSchema, line));
  return capture;
}
