import { linkOf, pipelineId } from '../warmup/identity.ts';
import { captureOfLines } from './capture-of-lines.ts';
import { parseJson, recordSchema } from './schema.ts';

const HAS_WARMUP_NOTE = /"type"\s*:\s*"warmup"/;
const TELLS_OF_PIPELINES = /"(?:document|context|source|program|link|firstDraw)"/;

function pipelineIds(lines: readonly string[]): string[] {
  const capture = captureOfLines(lines.filter((line) => TELLS_OF_PIPELINES.test(line)));
  return capture.documents.flatMap(({ pipelines }) =>
    pipelines.map((pipeline) => {
      const link = linkOf(pipeline);
      return link ? pipelineId(link, pipeline) : '';
    }),
  );
}

/**
 * A warm-up script names a pipeline by a hash of its sources. Where sharing has changed those, its notes get the
 * new names, or the proof would find every warmed pipeline missed. Otherwise it returns `sharedLines` itself.
 */
export function renameWarmupKeys(originalLines: readonly string[], sharedLines: string[]): string[] {
  if (!sharedLines.some((line) => HAS_WARMUP_NOTE.test(line))) return sharedLines;
  const newIds = pipelineIds(sharedLines);
  const renamed = new Map(pipelineIds(originalLines).map((id, index) => [id, newIds[index] ?? id]));
  if ([...renamed].every(([id, newId]) => id === newId)) return sharedLines;
  const rename = (ids: string): string => ids.replace(/\S+/g, (id) => renamed.get(id) ?? id);
  return sharedLines.map((line) => {
    if (!HAS_WARMUP_NOTE.test(line)) return line;
    const record = parseJson(recordSchema, line);
    for (const event of record.type === 'batch' ? record.events : []) {
      if (event.type !== 'warmup') continue;
      event.key = rename(event.key);
      if (event.step === 'frame') event.text = rename(event.text);
    }
    return JSON.stringify(record);
  });
}
