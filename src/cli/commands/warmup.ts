import { counted } from '../../analysis/wording.ts';
import type { Capture } from '../../capture/capture.ts';
import { escapeControls } from '../../report/terminal.ts';
import { buildWarmupList } from '../../warmup/build-list.ts';
import { warmupListAsJson, WarmupListError } from '../../warmup/list.ts';
import type { WarmupList } from '../../warmup/types.ts';
import { UserError } from '../errors.ts';
import { checkWritable, writeAtomically } from '../files.ts';
import { readCaptureOrList, scriptOf } from '../warmup-files.ts';

export interface WarmupCommandOptions {
  out: string;
  appVersion?: string;
  zone?: string[];
}

function listFrom(inputs: (Capture | WarmupList)[], { appVersion, zone }: WarmupCommandOptions): WarmupList {
  try {
    return buildWarmupList(inputs, { appVersion, zoneMarks: zone });
  } catch (error) {
    throw error instanceof WarmupListError ? new UserError(error.message) : error;
  }
}

function checkUseful({ programs, heldZones }: WarmupList): void {
  if (programs.length === 0)
    throw new UserError('There is nothing to warm: no program was linked in a context that drew.');
  const zones = new Set(programs.flatMap((program) => program.zones));
  const unknown = heldZones.find((zone) => !zones.has(zone));
  if (unknown !== undefined)
    throw new UserError(`Nothing was first used after a performance.mark named “${unknown}”.`);
}

export async function warmup(files: string[], options: WarmupCommandOptions): Promise<void> {
  const { out } = options;
  await checkWritable(out);
  const isJson = out.toLowerCase().endsWith('.json');
  const inputs: (Capture | WarmupList)[] = [];
  for (const file of files) {
    const input = await readCaptureOrList(file);
    // Merging into a list loses nothing.
    if (!(isJson && 'format' in input)) await checkWritable(out, [file]);
    inputs.push(input);
  }
  const list = listFrom(inputs, options);
  checkUseful(list);
  await writeAtomically(out, isJson ? warmupListAsJson(list) : await scriptOf(list));
  const held = list.heldZones.length > 0 ? ` Held until the page asks: ${list.heldZones.join(', ')}.` : '';
  console.error(
    escapeControls(
      `Wrote ${out}: ${counted(list.pipelines.length, 'pipeline')} of ${counted(list.programs.length, 'program')}.${held}`,
    ),
  );
}
