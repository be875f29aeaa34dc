import { resolve } from 'node:path';
import { reportAsJson } from '../../report/json.ts';
import { buildReport } from '../../report/report.ts';
import { reportAsText } from '../../report/text.ts';
import { hasWarmup } from '../../warmup/proof.ts';
import { UserError } from '../errors.ts';
import { checkWritable, readCapture, writeAtomically } from '../files.ts';

const WRITERS = { text: reportAsText, json: reportAsJson };

export interface ReportOptions {
  format: keyof typeof WRITERS;
  out?: string;
  before?: string;
  hitchMs: number;
  hitchRatio: number;
  loadingEndsMs?: number;
}

export async function report(
  file: string,
  { format, out, before, hitchMs, hitchRatio, loadingEndsMs }: ReportOptions,
): Promise<void> {
  if (out && [file, before].some((input) => input && resolve(input) === resolve(out)))
    throw new UserError('--out names the capture itself, which it would overwrite.');
  if (out) await checkWritable(out);
  const thresholds = { hitchMs, hitchRatio, loadingEndsAtMs: loadingEndsMs ?? null };
  const capture = await readCapture(file);
  if (before !== undefined && !hasWarmup(capture))
    throw new UserError(
      `No warm-up ran in ${file}, so --before has nothing to prove. Record it with --warmup.`,
    );
  const cold = before === undefined ? undefined : await readCapture(before);
  const output = WRITERS[format](buildReport(capture, thresholds, cold));
  if (out) await writeAtomically(out, output);
  else process.stdout.write(output);
}
