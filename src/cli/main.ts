import { Command, CommanderError } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { CaptureError } from '../capture/schema.ts';
import { escapeControls } from '../report/terminal.ts';
import { defineCheck } from './definitions/check.ts';
import { defineCompare } from './definitions/compare.ts';
import { defineOpen } from './definitions/open.ts';
import { defineRecord } from './definitions/record.ts';
import { defineReport } from './definitions/report.ts';
import { defineSimulate } from './definitions/simulate.ts';
import { defineWarmup } from './definitions/warmup.ts';
import { UserError } from './errors.ts';

const EXIT_BAD_INPUT = 2;
/** Node's own code for an uncaught error is 1, which would read as a broken budget. */
const EXIT_OWN_FAULT = 3;

// Each command is loaded when it is run, so that `report` doesn't wait for the browser driver to load.
const program = new Command('hitchscope')
  .description(packageJson.description)
  .version(packageJson.version)
  .exitOverride();

defineOpen(program);
defineRecord(program);
defineReport(program);
defineCompare(program);
defineCheck(program);
defineWarmup(program);
defineSimulate(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof UserError) console.error(`hitchscope: ${escapeControls(error.message)}`);
  // An inspection is decoded only when it is first read.
  else if (error instanceof CaptureError)
    console.error(`hitchscope: The capture can't be read: ${error.message}.`);
  else if (!(error instanceof CommanderError)) {
    console.error(error);
    process.exit(EXIT_OWN_FAULT);
  }
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT);
});
