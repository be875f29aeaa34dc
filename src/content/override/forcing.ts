/**
 * One profile's hold on a document, with the live settings that come and go under it. Its wrappers lie beneath
 * the recorder's, so the capture shows the page's calls as the page made them and the answers as it got them.
 */
import type { Override } from '../../tiers/override.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { hasPageRun, hideArmingMetric } from '../arming-hint.ts';
import { RECORDER_STARTED_EVENT } from '../page-events.ts';
import { canvasPrototypes, realm } from '../realm.ts';
import { roundMs } from '../recorder/frame-queue.ts';
import { type Method, Patcher } from '../recorder/patcher.ts';
import { AnisotropyCap } from './anisotropy.ts';
import { Display } from './display.ts';
import { forceGlAnswers } from './gl-answers.ts';
import { forceNavigator } from './navigator.ts';
import { OverrideLog, runningRecorder } from './override-log.ts';
import { type Refuse, watchLimits } from './refusals.ts';
import { watchHighp, watchSamplers } from './shader-refusals.ts';
import { Slowdown } from './slowdown.ts';

/** The recorder reads the device through these, and must hear what the page does. */
const TOLD_METHODS = new Set(['getParameter', 'getSupportedExtensions', 'getShaderPrecisionFormat']);

function beneathRecorder<Result>(change: () => Result): Result {
  const recorder = runningRecorder();
  if (!recorder) return change();
  let result: Result | undefined;
  recorder.patcher.reapplyAround(() => (result = change()));
  return result as Result;
}

export class Forcing {
  readonly profile: DeviceProfile | undefined;
  readonly #patcher = beneathRecorder(() => new Patcher());
  readonly #lifetime = new AbortController();
  readonly #log = new OverrideLog();
  readonly #hasDocument = realm() !== 'worker';
  readonly #isLate: boolean;
  #failsCalls = false;
  // Each of these costs the page a little, so it is made when it is first needed.
  #display: Display | undefined;
  #anisotropy: AnisotropyCap | undefined;
  #slowdown: Slowdown | undefined;

  /** Only whoever attached to a worker knows whether it had started. */
  constructor(profile: DeviceProfile | undefined, isWorkerRunning = false) {
    this.#isLate = this.#hasDocument ? hasPageRun() : isWorkerRunning;
    this.profile = profile;
    const patcher = this.#patcher;
    patcher.lookThrough = (method) => patcher.nativeOf(method);
    beneathRecorder(() => {
      if (this.#hasDocument) hideArmingMetric(patcher);
      for (const prototype of canvasPrototypes())
        patcher.intercept(prototype, 'getContext', (call, args) => (this.#log.noteCanvas(), call(...args)));
      if (profile) this.#forceProfile(profile);
    });
    this.#meetRecorder();
    performance.addEventListener(RECORDER_STARTED_EVENT, () => this.#meetRecorder(), {
      signal: this.#lifetime.signal,
    });
  }

  /** Returns what tells the page of a new pixel ratio. */
  update(override: Override): (() => void) | undefined {
    const { failsCalls = false, slowdowns, live: { pixelRatioCap, anisotropyCap } = {} } = override;
    const patcher = this.#patcher;
    this.#failsCalls = failsCalls;
    if (this.#hasDocument && (this.profile || pixelRatioCap))
      this.#display ??= beneathRecorder(() => new Display(patcher));
    if (anisotropyCap) this.#anisotropy ??= beneathRecorder(() => this.#newAnisotropyCap());
    if (slowdowns) this.#slowdown ??= beneathRecorder(() => new Slowdown(patcher, () => this.#log.recorder));
    this.#anisotropy?.set(anisotropyCap);
    this.#slowdown?.set(slowdowns);
    const ratioBefore = this.#display?.pixelRatio;
    const announce = this.#display?.force(override.profile, pixelRatioCap);
    const ratioAfter = this.#display?.pixelRatio;
    this.#log.noteChange({
      type: 'override',
      atMs: roundMs(performance.now()),
      override,
      isLate: this.#isLate,
      newPixelRatio: ratioAfter === ratioBefore ? undefined : ratioAfter,
    });
    return announce;
  }

  stop(): void {
    this.update({})?.();
    this.#lifetime.abort();
    this.#display?.stop();
    this.#slowdown?.stop();
    beneathRecorder(() => this.#patcher.restore());
  }

  #forceProfile(profile: DeviceProfile): void {
    const patcher = this.#patcher;
    const refuse: Refuse = (gl, refusal) => {
      this.#log.noteRefusal(gl, refusal, this.#failsCalls);
      return this.#failsCalls;
    };
    forceNavigator(patcher, profile, this.#lifetime.signal);
    forceGlAnswers(patcher, profile);
    watchLimits(patcher, profile, refuse);
    if (profile.limits) watchSamplers(patcher, profile, refuse);
    if (profile.precision === 'mediump') watchHighp(patcher, refuse);
  }

  #newAnisotropyCap(): AnisotropyCap {
    return new AnisotropyCap(this.#patcher, (gl, extension) => {
      const context = this.#log.recorder?.contexts.known(gl);
      return !context || context.isPreexisting || context.extensions.has(extension);
    });
  }

  #meetRecorder(): void {
    const recorder = runningRecorder();
    this.#log.follow(recorder);
    if (!recorder) return;
    recorder.patcher.lookThrough = (method: Method) =>
      TOLD_METHODS.has(method.name) ? method : this.#patcher.nativeOf(method);
  }
}
