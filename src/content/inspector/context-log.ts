/**
 * Logs one context's frames. On a page that loops, a first frame is only scouted, so that the probes can build
 * what they need while the page runs on. Of the three frames that follow, the second is timed on the GPU and the
 * third is measured by the probes. Any other page may draw just one frame, so its first is measured.
 */
import type { ContextRecorder } from '../recorder/context.ts';
import type { FrameTiming } from '../recorder/frame-clock.ts';
import { TIME_ELAPSED_EXT } from '../recorder/gl-enums.ts';
import type { Recorder } from '../recorder/recorder.ts';
import { CallFollower, type CallListener } from './call-follower.ts';
import { FrameLog } from './frame-log.ts';
import { ListTable } from './list-table.ts';
import type { LiveDraw } from './probe.ts';
import { ProbeRun } from './probe-run.ts';
import { numberOf } from './settings.ts';
import { StepEncoder } from './step-encoder.ts';

const FRAME_COUNT = 3;
/** After this many frames in a row, more can be counted on. */
const MIN_LOOP_FRAMES = 4;
/** After a frame of more steps than this, the next is the last. */
const HEAVY_FRAME_STEPS = 20_000;

const CLEAR = /^clear($|Buffer)/;
/** An occlusion query reads what its draws would cover, so none may be moved into it or out of it. */
const READ = /^((begin|end)Query$|readPixels|blitFramebuffer|copyTex|toDataURL|toBlob|convertToBlob)/;
const TEXTURE_WRITE = /Tex(Sub)?Image|^tex(Sub)?Image|^texStorage|^generateMipmap/;

export class ContextLog implements CallListener {
  readonly table = new ListTable();
  readonly frames: FrameLog[] = [];
  readonly follower: CallFollower;
  readonly probes: ProbeRun;
  fault: unknown;
  drawCount = 0;
  readonly #context: ContextRecorder;
  readonly #encoder: StepEncoder;
  readonly #stepMethods = new Map<string, boolean>();
  #pending = new FrameLog();
  /** Frames that no more calls will join. */
  #closedFrames = 0;
  #stage: 'scouting' | 'scouted' | 'preparing' | 'logging';
  #measuredIndex: number;
  #lastIndex = FRAME_COUNT - 1;

  constructor(recorder: Recorder, context: ContextRecorder) {
    this.#context = context;
    const { openFrame, framesSinceRest } = recorder.clock;
    const lastFrame = context.timedCalls.frameNumber;
    const isLooping =
      lastFrame >= (openFrame?.number ?? Infinity) - 1 &&
      Math.min(framesSinceRest, lastFrame - context.busySinceFrame) >= MIN_LOOP_FRAMES;
    this.#measuredIndex = isLooping ? this.#lastIndex : 0;
    this.#stage = isLooping ? 'scouting' : 'logging';
    this.follower = new CallFollower(recorder, context, this);
    this.#encoder = new StepEncoder(this.follower.mirror, this.table);
    this.probes = new ProbeRun(recorder, this.follower);
  }

  get hasMeasured(): boolean {
    return this.frames.some(({ isMeasured }) => isMeasured);
  }

  /** It has drawn, and its frames are yet to be logged. */
  get isPreparing(): boolean {
    return this.#stage === 'scouted' || this.#stage === 'preparing';
  }

  get wantsTextures(): boolean {
    return this.#stage === 'logging';
  }

  get isComplete(): boolean {
    return this.fault !== undefined || this.#closedFrames > this.#lastIndex;
  }

  /** For a loop that has stopped. */
  measureNextFrame(): void {
    this.#stage = 'logging';
    this.#measuredIndex = this.#lastIndex = this.frames.length;
  }

  closeFrames(): void {
    if (this.#stage === 'scouted') {
      this.#stage = 'preparing';
      this.probes.startSettling();
    } else if (this.#stage === 'preparing' && this.probes.isSettled) this.#stage = 'logging';
    this.#closedFrames = this.frames.length;
    if (this.isComplete) this.follower.stop();
    else if (!this.hasMeasured && this.frames.some(({ stepCount }) => stepCount > HEAVY_FRAME_STEPS))
      this.measureNextFrame();
  }

  /** The calls since the last commit belong to this frame. Those of a frame without draws go with the next. */
  commit({ number }: FrameTiming): void {
    const latest = this.frames.at(-1);
    if (number === latest?.number) latest.append(this.#pending);
    else if (this.#pending.hasDraws) this.frames.push(Object.assign(this.#pending, { number }));
    else return;
    this.#pending = new FrameLog();
    // A loop with a clock of its own can draw many frames between two refreshes.
    if (this.frames.length > this.#closedFrames + 1) this.closeFrames();
  }

  onFault(error: unknown): void {
    this.fault = error ?? 'unknown';
  }

  onDraw(method: string, draw: LiveDraw): void {
    this.drawCount++;
    if (this.#stage !== 'logging') {
      if (this.#stage === 'preparing') return;
      this.#stage = 'scouted';
      return this.probes.prepare();
    }
    const log = this.#pending;
    const encode = (): number => this.#encoder.draw(method, draw, draw.textures);
    if (!log.addStep(encode, this.#context.gpuTimer.latestSpan, draw.serial))
      return this.#encoder.restateUniforms();
    const isMeasured = this.#isMeasuring;
    log.isMeasured ||= isMeasured;
    if (isMeasured) this.probes.measure(draw);
    else for (const { textureId } of draw.textures) this.probes.noteUnmeasured(textureId);
  }

  onCall(method: string, args: readonly unknown[], isRedundant: boolean): void {
    if (this.#stage !== 'logging') return;
    const log = this.#pending;
    const { gpuTimer, resources } = this.#context;
    log.countCalls(method, 1, Number(isRedundant));
    if (
      method === 'bindFramebuffer' &&
      !isRedundant &&
      !this.#isMeasuring &&
      !this.follower.mirror.gl.isContextLost()
    )
      gpuTimer.begin();
    if (!this.#stepMethods.has(method))
      this.#stepMethods.set(
        method,
        [CLEAR, READ, TEXTURE_WRITE].some((kind) => kind.test(method)),
      );
    if (!this.#stepMethods.get(method)) return;
    const encoder = this.#encoder;
    if (CLEAR.test(method)) log.addStep(() => encoder.clear(method, args), gpuTimer.latestSpan);
    if (READ.test(method) && args[0] !== TIME_ELAPSED_EXT)
      log.addStep(() => encoder.read(method), gpuTimer.latestSpan);
    const texture = TEXTURE_WRITE.test(method) ? resources.boundTexture(numberOf(args[0])) : undefined;
    if (texture) log.addStep(() => encoder.textureWrite(method, texture.id), gpuTimer.latestSpan);
  }

  get #isMeasuring(): boolean {
    const measuredFrame = this.frames.findIndex(({ isMeasured }) => isMeasured);
    return measuredFrame < 0
      ? this.#closedFrames >= this.#measuredIndex
      : measuredFrame >= this.#closedFrames;
  }
}
