import type { Steps } from '../analysis/steps.ts';
import { LIST_FORMAT, LIST_VERSION } from './facts.ts';
import { MAX_COPIES, WarmupListError } from './list.ts';
import type { WarmupList } from './types.ts';

export interface ListOptions {
  /** Stamped on the list. Without it, the version of the lists being merged is kept. */
  appVersion?: string;
  /** Marks to split the list at. What is first used after one is warmed only when the page asks for it. */
  zoneMarks?: readonly string[];
}

function union(first: readonly string[], second: readonly string[]): string[] {
  return [...new Set([...first, ...second])];
}

/** Returns a function that adds an item, or folds it into its like, and says where it is. */
function distinct<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  fold?: (known: Item, item: Item) => void,
): (item: Item) => number {
  const indexes = new Map<string, number>();
  return (item) => {
    const key = keyOf(item);
    const index = indexes.get(key) ?? items.push(item) - 1;
    indexes.set(key, index);
    fold?.(items[index]!, item);
    return index;
  };
}

function appVersionOf(lists: readonly WarmupList[]): string | null {
  const versions = [...new Set(lists.flatMap(({ stamp }) => stamp.appVersion ?? []))];
  if (versions.length < 2) return versions[0] ?? null;
  throw new WarmupListError(
    `The lists are for different app versions (${versions.join(', ')}). Give the version to stamp on the result.`,
  );
}

/** Each program and pipeline once, in the order that they first come. The first list's GPU is the stamp's. */
export function* mergeWarmupLists(lists: readonly WarmupList[], options: ListOptions): Steps<WarmupList> {
  const { gpu = null, driver = null } = lists[0]?.stamp ?? {};
  const merged: WarmupList = {
    format: LIST_FORMAT,
    version: LIST_VERSION,
    stamp: { gpu, driver, appVersion: options.appVersion ?? appVersionOf(lists) },
    heldZones: union(
      options.zoneMarks ?? [],
      lists.flatMap(({ heldZones }) => heldZones),
    ),
    contexts: [],
    sources: [],
    programs: [],
    pipelines: [],
  };
  const addSource = distinct(merged.sources, (source) => source);
  const addContext = distinct(
    merged.contexts,
    ({ api, attributes, elementId }) => JSON.stringify([api, attributes, elementId]),
    (known, { extensions, hasProbe }) => {
      known.extensions = union(known.extensions, extensions);
      known.hasProbe ||= hasProbe;
    },
  );
  const addProgram = distinct(
    merged.programs,
    ({ context, id }) => `${context} ${id}`,
    (known, { copies, zones }) => {
      known.copies = Math.min(MAX_COPIES, Math.max(known.copies, copies));
      known.zones = union(known.zones, zones);
    },
  );
  const addPipeline = distinct(
    merged.pipelines,
    ({ program, id }) => `${program} ${id}`,
    (known, { zones, costMs, isDrawnAtOnce }) => {
      known.isDrawnAtOnce &&= isDrawnAtOnce;
      known.zones = union(known.zones, zones);
      if (costMs !== null) known.costMs = Math.max(known.costMs ?? 0, costMs);
    },
  );

  for (const { stamp, contexts, sources, programs, pipelines } of lists) {
    const hasSameGpu = stamp.gpu === gpu && stamp.driver === driver;
    const programIndexes: number[] = [];
    for (const program of programs) {
      programIndexes.push(
        addProgram({
          ...program,
          context: addContext({ ...contexts[program.context]! }),
          vertex: addSource(sources[program.vertex]!),
          fragment: addSource(sources[program.fragment]!),
        }),
      );
      yield;
    }
    for (const pipeline of pipelines) {
      const program = programIndexes[pipeline.program]!;
      addPipeline({ ...pipeline, program, costMs: hasSameGpu ? pipeline.costMs : null });
      // A program is needed wherever one of its pipelines is.
      addProgram({ ...merged.programs[program]!, zones: pipeline.zones });
      yield;
    }
  }
  return merged;
}
