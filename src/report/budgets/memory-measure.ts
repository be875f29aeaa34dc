import { imageBytes, peakMemory } from '../../analysis/run/peak-memory.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import { atSeconds, firstFew, type Measure } from './measure.ts';

export const textureMegabytes: Measure = {
  read(run) {
    const { bytes, atMs, contexts } = peakMemory(run, imageBytes);
    const unsized = run.contexts.flatMap(({ textures }) => textures).filter((each) => each.bytes === null);
    return {
      value: bytes / 1e6,
      doubt:
        unsized.length > 0
          ? `The size of ${counted(unsized.length, 'texture')}, such as ${textureName(unsized[0]!)}, is unknown: Hitchscope doesn't know the format. Record with another format, or drop this limit.`
          : undefined,
      blame() {
        const held = contexts
          .flatMap(({ textures }) => textures)
          .filter((each) => each.bytes && each.createdAtMs <= atMs && (each.deletedAtMs ?? Infinity) > atMs)
          .sort((a, b) => b.bytes! - a.bytes!);
        return [
          `The peak came ${atSeconds(atMs)}`,
          ...firstFew(
            held,
            (each) => `${textureName(each)}, ${each.width} × ${each.height}: ${formatBytes(each.bytes!)}`,
          ),
        ];
      },
    };
  },
};
