import { finish } from '../../analysis/steps.ts';
import { simulationAsText } from '../../report/simulation-text.ts';
import { buildSimulationReport } from '../../report/simulation.ts';
import { POLICIES, type PolicyName } from '../../tiers/catalogue.ts';
import { COST_FIELDS, DEFAULT_COST_MODEL } from '../../tiers/cost-model.ts';
import { type Field, InputError, parseAssignments, type Values } from '../../tiers/parameters.ts';
import { policyModule } from '../../tiers/policy-module.ts';
import { DEFAULT_CONDITIONS, type Setup, Simulation } from '../../tiers/simulation.ts';
import { SETTING_NAMES, type Tier } from '../../tiers/tiers.ts';
import { decodeTraceFile } from '../../tiers/trace-file.ts';
import { tune, whyNotTunable } from '../../tiers/tune.ts';
import { UserError } from '../errors.ts';
import { checkWritable, readWith, writeAtomically } from '../files.ts';

export interface SimulateOptions {
  policy: PolicyName;
  start: Tier;
  format: 'text' | 'json';
  set?: string[];
  model?: string[];
  recordedAt?: Tier;
  budgetMs?: number;
  allSettings?: boolean;
  skipPauses?: boolean;
  tune?: boolean;
  export?: string;
}

function assigned(option: string, fields: Record<string, Field>, texts: string[] = []): Values {
  try {
    return parseAssignments(fields, texts);
  } catch (error) {
    throw error instanceof InputError ? new UserError(`${option}: ${error.message}.`) : error;
  }
}

function setupFrom(options: SimulateOptions): Setup {
  const policy = POLICIES[options.policy];
  const parameters = { ...policy.defaults, ...assigned('--set', policy.fields, options.set) };
  const conflict = policy.conflict?.(parameters);
  if (conflict) throw new UserError(`--set: ${conflict}.`);
  return {
    policy: options.policy,
    parameters,
    start: options.start,
    recordedAt: options.recordedAt ?? null,
    budgetMs: options.budgetMs ?? DEFAULT_CONDITIONS.budgetMs,
    skipsPauses: options.skipPauses === true,
    model: {
      ...DEFAULT_COST_MODEL,
      ...assigned('--model', COST_FIELDS, options.model),
      ...(options.allSettings && { adjusted: SETTING_NAMES }),
    },
  };
}

async function checkExportPath(path: string, input: string): Promise<void> {
  if (/\.[cm]?js$/.test(path))
    throw new UserError(
      '--export writes TypeScript. Name a .ts file, or in JavaScript import hitchscope/policy.',
    );
  await checkWritable(path, [input]);
}

/** Sums of frame times carry noise in their last digits. */
const withoutNoise = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(11)) : value;

export async function simulate(file: string, options: SimulateOptions): Promise<void> {
  let setup = setupFrom(options);
  if (options.export) await checkExportPath(options.export, file);
  const source = await readWith(file, decodeTraceFile);
  const refusal = options.tune && whyNotTunable(source.trace);
  if (refusal) throw new UserError(refusal);
  const tuning = options.tune ? finish(tune(source.trace, setup)) : undefined;
  if (tuning) setup = { ...setup, parameters: tuning.parameters };
  const report = buildSimulationReport(new Simulation(source.trace, setup).advance(), source, tuning);
  if (options.export) {
    await writeAtomically(options.export, policyModule(setup));
    console.error(`Wrote ${options.export}.`);
  }
  process.stdout.write(
    options.format === 'json' ? `${JSON.stringify(report, withoutNoise, 2)}\n` : simulationAsText(report),
  );
}
