import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { CaptureError } from '../../capture/schema.ts';
import { messageOf } from '../../message-of.ts';
import { type AppController, appControllerOf } from '../../tiers/app-controller.ts';
import { traceOf } from '../../tiers/capture-trace.ts';
import { POLICIES, POLICY_NAMES, type PolicyName } from '../../tiers/catalogue.ts';
import type { CostModel } from '../../tiers/cost-model.ts';
import type { Values } from '../../tiers/parameters.ts';
import type { Policy } from '../../tiers/policies/policy.ts';
import { type Conditions, DEFAULT_CONDITIONS, type Setup } from '../../tiers/simulation.ts';
import { type SyntheticName, syntheticTrace } from '../../tiers/synthetic-traces.ts';
import type { Tier } from '../../tiers/tiers.ts';
import { decodeTraceFile, type TraceSource } from '../../tiers/trace-file.ts';
import { Trace } from '../../tiers/trace.ts';
import { tune, type Tuning, whyNotTunable } from '../../tiers/tune.ts';
import { runInSlices } from '../shaders/use-steps.ts';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { Viewport } from '../state/viewport.ts';
import { PageControl } from './page-control.ts';
import { PlottedRun } from './plotted-run.ts';

/** For each policy. A longer trace is caught up with over several tasks, and drawn as it goes. */
const FRAMES_PER_SLICE = 4000;

export type SourceId = 'live' | 'file' | SyntheticName;

export type Notice =
  | { kind: 'tuning'; policy: PolicyName }
  | { kind: 'tuned'; policy: PolicyName; earlier: Values; tuning: Tuning }
  | { kind: 'problem'; text: string };

/** What the user has chosen in the Simulator. It outlives a reload, and a visit to another view. */
export class SimulatorState {
  readonly policyName = signal<PolicyName>('percentile');
  readonly parameters = signal(
    Object.fromEntries(POLICY_NAMES.map((name) => [name, POLICIES[name].defaults])) as Record<
      PolicyName,
      Values
    >,
  );
  /** The start tier, and the cost model with its tier settings. */
  readonly conditions = signal<Conditions>(DEFAULT_CONDITIONS);
  readonly sourceId = signal<SourceId>('live');
  readonly file = signal<(TraceSource & { name: string }) | null>(null);
  readonly paneId = signal('scores');
  /** The time that the chart's read-out is about. */
  readonly cursorMs = signal<number | null>(null);
  readonly notice = signal<Notice | null>(null);
  readonly viewport = new Viewport(computed(() => this.source.value.trace.range));
  readonly page: PageControl;
  readonly #panel: PanelState;
  readonly #slices = signal(0);
  readonly #framesPerSlice = signal(FRAMES_PER_SLICE);
  #isSliceDue = false;
  #cancelTuning: (() => void) | undefined;
  readonly #runs = new Map<PolicyName, { run: PlottedRun; inputs: unknown[] }>();

  /** The selected policy, as it is set. */
  readonly setup = computed(() => this.#setupOf(this.policyName.value));

  /** Those of the range that is selected on the Overview's chart. */
  readonly #selectedFrames = computed(() => {
    const scope = this.#panel.scope.value;
    return scope?.range.value && traceOf(scope.context).within(scope.range.value);
  });

  /** For the live page, a new object with each batch. */
  readonly source: ReadonlySignal<TraceSource> = computed(() => {
    const id = this.sourceId.value;
    if (id === 'file') return this.file.value!;
    if (id !== 'live') return { trace: syntheticTrace(id) };
    const context = this.#panel.scope.value?.context;
    if (!context) return { trace: new Trace('capture') };
    void [this.#panel.snapshot.value, this.#slices.value];
    // It stays ahead of the runs, so they ask for slices until it is whole.
    return { trace: this.#selectedFrames.value ?? traceOf(context, 2 * this.#framesPerSlice.value), context };
  });

  /** In the order of `POLICY_NAMES`. A run is kept, and fed the new frames, until something it rests on changes. */
  readonly runs = computed(() => {
    void this.#slices.value;
    const runs = POLICY_NAMES.map((name) => this.#runOf(name));
    for (const { simulation } of runs) simulation.advance(simulation.framesRead + this.#framesPerSlice.value);
    if (runs.some(({ simulation }) => simulation.framesRead < simulation.trace.length)) this.#askForSlice();
    return runs;
  });

  constructor(panel: PanelState) {
    this.#panel = panel;
    this.page = new PageControl(panel, this);
    // What was in view says nothing of other frames.
    effect(() => {
      const isGrowing =
        panel.session.isLive && this.sourceId.value === 'live' && !panel.scope.value?.range.value;
      void this.file.value;
      this.cursorMs.value = null;
      if (isGrowing) this.viewport.goLive();
      else this.viewport.fitAll();
    });
  }

  get run(): PlottedRun {
    return this.runs.value[POLICY_NAMES.indexOf(this.policyName.value)]!;
  }

  /** Undefined unless it has made a step. */
  get appController(): AppController | undefined {
    const { context } = this.source.value;
    const controller = context && appControllerOf(context);
    return controller?.steps.length ? controller : undefined;
  }

  /** For print, which can't wait for slices. Returns a function that brings them back. */
  runWhole(): () => void {
    this.#framesPerSlice.value = Infinity;
    return () => (this.#framesPerSlice.value = FRAMES_PER_SLICE);
  }

  /** A fresh instance of the selected policy. */
  createPolicy(start?: Tier): Policy {
    const setup = this.setup.value;
    return POLICIES[setup.policy].create(start ?? setup.start, setup.parameters);
  }

  setParameters(name: PolicyName, values: Values): void {
    this.dismiss();
    this.parameters.value = {
      ...this.parameters.value,
      [name]: { ...this.parameters.value[name], ...values },
    };
  }

  setConditions(changes: Partial<Conditions>): void {
    this.dismiss();
    this.conditions.value = { ...this.conditions.value, ...changes };
  }

  setModel(changes: Partial<CostModel>): void {
    this.setConditions({ model: { ...this.conditions.value.model, ...changes } });
  }

  showSource(id: SourceId): void {
    batch(() => {
      this.dismiss();
      this.sourceId.value = id;
    });
  }

  async openFile(file: File): Promise<void> {
    try {
      const source = await decodeTraceFile(file);
      batch(() => {
        this.file.value = { ...source, name: file.name };
        this.showSource('file');
      });
    } catch (error) {
      const cause = error instanceof CaptureError ? `${error.message}.` : messageOf(error);
      this.notice.value = { kind: 'problem', text: `${file.name} can’t be read: ${cause}` };
    }
  }

  tune(): void {
    this.dismiss();
    const { trace } = this.source.value;
    const setup = this.setup.value;
    const { policy } = setup;
    const refusal = whyNotTunable(trace);
    this.notice.value = refusal ? { kind: 'problem', text: refusal } : { kind: 'tuning', policy };
    if (refusal) return;
    this.#cancelTuning = runInSlices(tune(trace, setup), (tuning) =>
      batch(() => {
        this.setParameters(policy, tuning.parameters);
        this.notice.value = { kind: 'tuned', policy, earlier: setup.parameters, tuning };
      }),
    );
  }

  /** Also stops a search, whose result would be for settings that are gone. */
  dismiss(): void {
    this.#cancelTuning?.();
    this.notice.value = null;
  }

  #setupOf(policy: PolicyName): Setup {
    return { ...this.conditions.value, policy, parameters: this.parameters.value[policy] };
  }

  #runOf(name: PolicyName): PlottedRun {
    const { trace } = this.source.value;
    const inputs = [trace, trace.refreshHz, this.conditions.value, this.parameters.value[name]];
    if (!this.#runs.get(name)?.inputs.every((input, index) => input === inputs[index]))
      this.#runs.set(name, { run: new PlottedRun(trace, this.#setupOf(name)), inputs });
    return this.#runs.get(name)!.run;
  }

  #askForSlice(): void {
    if (this.#isSliceDue) return;
    this.#isSliceDue = true;
    setTimeout(() => {
      this.#isSliceDue = false;
      this.#slices.value++;
    });
  }
}

const states = new WeakMap<PanelState, SimulatorState>();

export function simulatorStateOf(panel: PanelState): SimulatorState {
  if (!states.has(panel)) states.set(panel, new SimulatorState(panel));
  return states.get(panel)!;
}

export function useSimulatorState(): SimulatorState {
  return simulatorStateOf(usePanel());
}
