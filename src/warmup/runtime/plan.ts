/** The work that a list sets for one context. */
import { setupText } from '../facts.ts';
import type { LinkSetup, ListedContext, ListedPipeline, ListedProgram, WarmupList } from '../types.ts';

/**
 * After a single draw, a later one can stall again. ANGLE on Vulkan starts with a pipeline that it can put
 * together quickly, orders an optimised one at a later draw, and swaps that in at a draw after it is ready.
 */
const DRAWS_PER_PIPELINE = 3;

/** A slot's stages, in order. */
export const WAITING = 0;
export const LINKING = 1;
export const LINKED = 2;
export const DROPPED = 3;

/** One link that the page is expected to make. */
export interface Slot {
  listed: ListedProgram;
  key: string;
  stage: typeof WAITING | typeof LINKING | typeof LINKED | typeof DROPPED;
  /** What is drawn with: the script's own program, or the page's if the page linked first. */
  program?: WebGLProgram;
  /** The script's own vertex and fragment shader. */
  shaders?: WebGLShader[];
  /** Their logs, once they have linked. */
  shaderLogs?: string[];
  /** The page's program that has claimed it. */
  owner?: WebGLProgram;
  draws: Draw[];
}

export interface Draw {
  listed: ListedPipeline;
  slot: Slot;
  timesLeft: number;
  isDrawn?: boolean;
}

export function isDraw(work: Slot | Draw): work is Draw {
  // Not `in`, as the build shortens the member's name.
  return Boolean((work as Draw).slot);
}

/** By warmed program: what engines ask right after a link, and browsers wait for the GPU process to answer. */
export const linkAnswers = new WeakMap<object, { log: string | null; blockCount: unknown }>();

export function linkKey(vertex: number | undefined, fragment: number | undefined, setup: LinkSetup): string {
  return [vertex, fragment, setupText(setup)].join();
}

export function planWork(list: WarmupList, contexts: ListedContext[]): { slots: Slot[]; draws: Draw[] } {
  const slotsByProgram = list.programs.map((listed) =>
    Array.from(
      { length: contexts.includes(list.contexts[listed.context]!) ? listed.copies : 0 },
      (): Slot => ({
        listed,
        key: linkKey(listed.vertex, listed.fragment, listed),
        stage: WAITING,
        draws: [],
      }),
    ),
  );
  const draws = list.pipelines.flatMap((listed) =>
    slotsByProgram[listed.program]!.map((slot) => {
      const draw = { listed, slot, timesLeft: DRAWS_PER_PIPELINE };
      slot.draws.push(draw);
      return draw;
    }),
  );
  return { slots: slotsByProgram.flat(), draws };
}
