// Opens the demo with the panel showing. With no display, records it headless and prints the report.
import { spawnSync } from 'node:child_process';
import { hasDisplay } from '../src/cli/launch.ts';

const DEMO_CAPTURE = 'dist/demo.hitchscope';

function hitchscope(...args: string[]): void {
  const { status } = spawnSync(process.execPath, ['bin/hitchscope.js', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (hasDisplay()) hitchscope('open', ...process.argv.slice(2));
else {
  console.error('There is no display, so the demo is recorded headless.');
  hitchscope('record', 'dist/demo', '--until', 'sceneFrame >= 240', '--out', DEMO_CAPTURE);
  hitchscope('report', DEMO_CAPTURE);
}
