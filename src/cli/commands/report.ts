import { resolve } from 'node:path';
import { reportAsJson } from '../../report/json.ts';
import { buildReport } from '../../report/report.ts';
import { reportAsText } from '../../report/text.ts';
import { UserError } from '../errors.ts';
import { checkWritable, readCapture, writeAtomically } from '../files.ts';

const WRITERS = { text: reportAsText, json: reportAsJson };

export interface ReportOptions {
  format: keyof typeof WRITERS;
  out?: string;
  hitchMs: number;
  hitchRatio: number;
  loadingEndsMs?: number;
}

export async function report(
  file: string,
  { format, out, hitchMs, hitchRatio, loadingEndsMs }: ReportOptions,
): Promise<void> {
  if (out && resolve(out) === resolve(file))
    throw new UserError('--out names the capture itself, which it would overwrite.');
  if (out) await checkWritable(out);
  const thresholds = { hitchMs, hitchRatio, loadingEndsAtMs: loadingEndsMs ?? null };
  const output = WRITERS[format](buildReport(await readCapture(file), thresholds));
  if (out) await writeAtomically(out, output);
  else process.stdout.write(output);
}
