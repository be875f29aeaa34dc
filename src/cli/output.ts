import { formatOfFile } from '../report/formats.ts';
import { checkWritable, writeAtomically } from './files.ts';

/** The one that the file's ending names, if it is among `formats`, and otherwise the first of them. */
export function formatFor<Format extends string>(
  out: string | undefined,
  formats: readonly Format[],
): Format {
  return formats.find((format) => format === formatOfFile(out ?? '')) ?? formats[0]!;
}

/** Checks `--out` before the work is done, and resolves to what writes the result there or to standard output. */
export async function outputTo(
  out: string | undefined,
  inputs: readonly string[],
): Promise<(content: string) => Promise<void>> {
  if (out === undefined) return async (content) => void process.stdout.write(content);
  await checkWritable(out, inputs);
  return (content) => writeAtomically(out, content);
}
