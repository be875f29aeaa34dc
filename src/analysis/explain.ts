/** Puts a hitch into words, for someone who uses an engine and has never written GLSL. */
import type { Capture } from '../capture/capture.ts';
import type { Pipeline, Program, Stack } from '../capture/model.ts';
import { frameIndexAt, lastBefore } from '../capture/timeline.ts';
import { type CallSite, callSite, fileName } from './call-site.ts';
import { frameGpuMs } from './frame-length.ts';
import type { Hitch, Share } from './hitch.ts';
import { programName } from './program-names.ts';
import { largest } from './statistics.ts';
import { counted, formatBytes, formatCount, formatMs } from './wording.ts';

const SMALL_NUMBERS = ['', 'one frame', 'two frames', 'three frames'];
/** A link longer ago than this is given by its frame number. */
const NEARBY_FRAMES = 10;

const STATE_NAMES = {
  blend: 'blend mode',
  depth: 'depth test',
  stencil: 'stencil test',
  cull: 'culling',
  colorMask: 'colour mask',
  layout: 'vertex layout',
  target: 'render target format',
  mode: 'primitive type',
} as const;

/** Plain words for what a long-frame report says started a script. */
const INVOKERS: readonly [RegExp, string][] = [
  [/^FrameRequestCallback/, 'a frame callback'],
  [/^TimerHandler/, 'a timer'],
  [/\.(then|catch)$|^Promise\./, 'a promise handler'],
  [/^[\w-]+:\/\/|^(blob|data):/, 'a script that had just loaded'],
];

const SOURCE_NAMES: Partial<Record<string, string>> = {
  image: 'an image',
  canvas: 'a canvas',
  video: 'a video',
  bitmap: 'an ImageBitmap',
};

export interface Explanation {
  /** Completes "Frame 152 took 142 ms: …", up to the call site. */
  text: string;
  stack: Stack | undefined;
  site: CallSite | undefined;
}

/** How a pipeline's state differs from the most alike one that its program was drawn in before. */
export function stateChanges(pipeline: Pipeline): string[] {
  const { pipelines, links } = pipeline.program;
  const linkedAtMs = lastBefore(links, pipeline.atMs + 1e-6)?.atMs ?? -Infinity;
  const changes = pipelines
    .slice(0, pipelines.indexOf(pipeline))
    .filter(({ atMs }) => atMs >= linkedAtMs)
    .map(({ state }) =>
      (Object.keys(STATE_NAMES) as (keyof typeof STATE_NAMES)[])
        .filter((part) => String(state[part]) !== String(pipeline.state[part]))
        .map((part) => STATE_NAMES[part]),
    );
  return largest(changes, ({ length }) => -length) ?? [];
}

function andOthers(programs: number): string {
  return programs > 0 ? ` and ${counted(programs, 'other program')}` : '';
}

class ShareWords {
  readonly #capture: Capture;
  readonly #hitch: Hitch;
  readonly #share: Share;

  constructor(capture: Capture, hitch: Hitch, share: Share) {
    this.#capture = capture;
    this.#hitch = hitch;
    this.#share = share;
  }

  explain(otherPrograms: number): Omit<Explanation, 'site'> {
    const share = this.#share;
    const stack = this.#capture.stacks[share.stackIndex ?? -1];
    const program = this.#capture.programs[share.programIndex ?? -1];
    switch (share.cause) {
      case 'compile': {
        const others = andOthers(otherPrograms);
        if (share.how === 'firstDraw' && program) return this.#firstDraw(program, others, stack);
        const name = (program ? programName(program) : 'a shader') + others;
        const wait =
          share.how === 'call' && share.method
            ? `, waited for in ${share.method}`
            : this.#earlier(', linked');
        return { text: `compiling ${name}${wait}`, stack };
      }
      case 'upload':
        return { text: `${this.#upload()}${this.#earlier(', begun')}`, stack };
      case 'sync': {
        const calls = (share.calls ?? 1) > 1 ? `${formatCount(share.calls!)} blocking calls, such as ` : '';
        return { text: `waiting for the GPU in ${calls}${share.method ?? 'a query'}`, stack };
      }
      case 'resize':
        return { text: `resizing ${this.#resized()}${this.#earlier(',')}`, stack };
      case 'script': {
        if (share.how === 'slowdown') return { text: 'the forced slowdown, not the page’s own work', stack };
        if (share.how === 'warming') return { text: 'the warm-up script, which was still at work', stack };
        if (share.how === 'preparing' && program) {
          const text = `script, probably the engine preparing ${programName(program)}${andOthers(share.calls! - 1)}`;
          return { text, stack };
        }
        const functionName = callSite(stack)?.functionName;
        const invoker = INVOKERS.find(([pattern]) => pattern.test(share.method ?? ''))?.[1] ?? share.method;
        const entry = functionName ? `${functionName}()` : invoker;
        return { text: `slow script${entry ? ` in ${entry}` : ''}`, stack };
      }
      case 'gpu': {
        const gpuMs = frameGpuMs(this.#frames()[this.#culpritIndex()]!);
        const load =
          gpuMs === null ? 'drawing far more than usual' : `${formatMs(gpuMs)} of drawing on the GPU`;
        return { text: load + this.#earlier(', begun'), stack };
      }
      case 'unknown':
        return { text: 'nothing that was recorded explains it', stack };
    }
  }

  #firstDraw(program: Program, others: string, drawStack: Stack | undefined): Omit<Explanation, 'site'> {
    const pipeline = program.pipelines[this.#share.pipelineIndex ?? -1];
    const changes = pipeline ? stateChanges(pipeline) : [];
    const state = changes.length > 0 ? ` with a new ${changes.join(' and ')}` : '';
    const name = programName(program) + state + (state && others ? `,${others}` : others);
    const link = lastBefore(program.links, this.#share.atMs + 1e-6);
    if (changes.length > 0 || !link?.stack) {
      return { text: `the first draw of ${name}${this.#earlier(',')}`, stack: drawStack };
    }
    const linkIndex = frameIndexAt(this.#frames(), link.atMs);
    if (this.#hitch.frameIndex - linkIndex > NEARBY_FRAMES) {
      const linked = `linked back in frame ${formatCount(this.#frames()[linkIndex]?.number ?? 1)}`;
      return {
        text: `the first draw of ${name}, ${linked} but not drawn until ${this.#when(this.#culpritIndex())}`,
        stack: drawStack,
      };
    }
    const when = linkIndex === this.#hitch.frameIndex ? 'in this frame' : this.#when(linkIndex);
    return { text: `the first draw of ${name}, linked ${when}`, stack: link.stack };
  }

  #upload(): string {
    const { bytes, calls = 1, method = '', source, url, textureIndex, imageSize } = this.#share;
    const amount = bytes ? ` (${formatBytes(bytes)}${calls > 1 ? ` in ${counted(calls, 'call')}` : ''})` : '';
    // A blob's URL is a random id.
    const origin = url && !url.startsWith('blob:') ? fileName(url) : SOURCE_NAMES[source ?? ''];
    if (textureIndex !== undefined) {
      return `uploading a ${imageSize ? `${imageSize.join(' × ')} ` : ''}texture${origin ? ` from ${origin}` : ''}${amount}`;
    }
    if (method.startsWith('renderbuffer')) return `making a render target${amount}`;
    return `uploading ${method.startsWith('buffer') ? 'buffer data' : 'data'}${amount}`;
  }

  #resized(): string {
    const { resizes } = this.#capture.documents[this.#hitch.documentIndex]!;
    const resize = lastBefore(resizes, this.#hitch.startMs + this.#hitch.durationMs);
    const isRecent =
      resize && this.#hitch.frameIndex - frameIndexAt(this.#frames(), resize.atMs) <= NEARBY_FRAMES;
    return isRecent ? `the canvas to ${resize.width} × ${resize.height}` : 'render targets';
  }

  /** Such as ", begun two frames earlier"; empty where the culprit is in the hitch's own frame. */
  #earlier(lead: string): string {
    const index = this.#culpritIndex();
    return index < this.#hitch.frameIndex ? `${lead} ${this.#when(index)}` : '';
  }

  #when(frameIndex: number): string {
    const framesEarlier = this.#hitch.frameIndex - frameIndex;
    return framesEarlier <= 0
      ? 'this frame'
      : `${SMALL_NUMBERS[framesEarlier] ?? `${framesEarlier} frames`} earlier`;
  }

  #culpritIndex(): number {
    return Math.max(0, frameIndexAt(this.#frames(), this.#share.atMs + 1));
  }

  #frames(): Capture['documents'][number]['frames'] {
    return this.#capture.documents[this.#hitch.documentIndex]!.frames;
  }
}

function withSite({ text, stack }: Omit<Explanation, 'site'>): Explanation {
  return { text, stack, site: callSite(stack) };
}

export function explainShare(capture: Capture, hitch: Hitch, share: Share): Explanation {
  return withSite(new ShareWords(capture, hitch, share).explain(0));
}

/** The hitch's main cause. */
export function explainHitch(capture: Capture, hitch: Hitch): Explanation {
  const [topProgram] = hitch.programIndexes;
  const share = hitch.shares.find(
    (each) => each.cause === hitch.cause && (each.cause !== 'compile' || each.programIndex === topProgram),
  );
  return withSite(
    new ShareWords(capture, hitch, share ?? hitch.shares[0]!).explain(hitch.programIndexes.length - 1),
  );
}

/** "Frame 152 took 142 ms", with no full stop. */
export function hitchHeadline({ frameNumber, durationMs }: Hitch): string {
  return `Frame ${formatCount(frameNumber)} took ${formatMs(durationMs)}`;
}

export function withCallSite({ text, site }: Explanation): string {
  return site ? `${text} at ${site.label}` : text;
}

export function hitchSentence(capture: Capture, hitch: Hitch): string {
  return `${hitchHeadline(hitch)}: ${withCallSite(explainHitch(capture, hitch))}.`;
}
