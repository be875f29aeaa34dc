import { resolve } from 'node:path';
import { formatOfFile, type ReportFormat } from '../../report/formats.ts';
import { hasWarmup } from '../../warmup/proof.ts';
import { UserError } from '../errors.ts';
import { checkWritable, readCaptureToShare, writeAtomically } from '../files.ts';
import { reportAs } from '../report-formats.ts';

export interface ReportOptions {
  format?: ReportFormat;
  out?: string;
  before?: string;
  sources: boolean;
  pictures: boolean;
  keepUrlDetails?: boolean;
  hitchMs: number;
  hitchRatio: number;
  loadingEndsMs?: number;
}

export async function report(file: string, options: ReportOptions): Promise<void> {
  const {
    out,
    before,
    format = formatOfFile(out ?? ''),
    sources,
    pictures,
    keepUrlDetails = false,
  } = options;
  if (out && [file, before].some((input) => input && resolve(input) === resolve(out)))
    throw new UserError('--out names the capture itself, which it would overwrite.');
  if (before !== undefined && (format === 'html' || format === 'trace'))
    throw new UserError(`--before works with the formats text, json and md, and not with ${format}.`);
  if (out) await checkWritable(out);
  const { hitchMs, hitchRatio, loadingEndsMs } = options;
  const thresholds = { hitchMs, hitchRatio, loadingEndsAtMs: loadingEndsMs ?? null };
  const contents = { hasShaderSources: sources, hasPictures: pictures, hasUrlDetails: keepUrlDetails };
  const opened = await readCaptureToShare(file, contents);
  if (before !== undefined && !hasWarmup(opened.capture))
    throw new UserError(
      `No warm-up ran in ${file}, so --before has nothing to prove. Record it with --warmup.`,
    );
  const cold = before === undefined ? undefined : await readCaptureToShare(before, contents);
  const output = await reportAs(format, opened, thresholds, cold?.capture);
  if (out) await writeAtomically(out, output);
  else process.stdout.write(output);
}
