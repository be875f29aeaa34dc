import { REPORT_FORMATS, type ReportFormat } from '../../report/formats.ts';
import { hasWarmup } from '../../warmup/proof.ts';
import { type ThresholdOptions, thresholdsOf } from '../definitions/options.ts';
import { UserError } from '../errors.ts';
import { readCaptureToShare } from '../files.ts';
import { formatFor, outputTo } from '../output.ts';
import { reportAs } from '../report-formats.ts';

export interface ReportOptions extends ThresholdOptions {
  format?: ReportFormat;
  out?: string;
  before?: string;
  sources: boolean;
  pictures: boolean;
  keepUrlDetails?: boolean;
}

export async function report(file: string, options: ReportOptions): Promise<void> {
  const { out, before, format = formatFor(out, REPORT_FORMATS) } = options;
  if (before !== undefined && (format === 'html' || format === 'trace'))
    throw new UserError(`--before works with the formats text, json and md, and not with ${format}.`);
  const write = await outputTo(out, before === undefined ? [file] : [file, before]);
  const contents = {
    hasShaderSources: options.sources,
    hasPictures: options.pictures,
    hasUrlDetails: options.keepUrlDetails ?? false,
  };
  const opened = await readCaptureToShare(file, contents);
  if (before !== undefined && !hasWarmup(opened.capture))
    throw new UserError(
      `No warm-up ran in ${file}, so --before has nothing to prove. Record it with --warmup.`,
    );
  const cold = before === undefined ? undefined : await readCaptureToShare(before, contents);
  await write(await reportAs(format, opened, thresholdsOf(options), cold?.capture));
}
