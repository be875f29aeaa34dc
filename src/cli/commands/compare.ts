import { basename } from 'node:path';
import { compareCaptures } from '../../report/compare/compare.ts';
import type { CaptureToCompare } from '../../report/compare/side.ts';
import { COMPARISON_FORMATS, type ComparisonFormat } from '../../report/compare/types.ts';
import { comparisonAs } from '../comparison-formats.ts';
import { type ThresholdOptions, thresholdsOf } from '../definitions/options.ts';
import { readCaptureToShare } from '../files.ts';
import { formatFor, outputTo } from '../output.ts';

export interface CompareOptions extends ThresholdOptions {
  format?: ComparisonFormat;
  out?: string;
}

export async function compare(before: string, after: string, options: CompareOptions): Promise<void> {
  const { out, format = formatFor(out, COMPARISON_FORMATS) } = options;
  const write = await outputTo(out, [before, after]);
  const read = async (path: string): Promise<CaptureToCompare> => ({
    name: basename(before) === basename(after) ? path : basename(path),
    capture: (await readCaptureToShare(path)).capture,
    thresholds: thresholdsOf(options),
  });
  await write(comparisonAs(format, compareCaptures(await read(before), await read(after))));
}
