// Gets a fresh clone ready: packages, the build and a browser. It uses only Node.js until the packages are in.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP_FILE = 'node_modules/.hitchscope-lockfile-hash';

function run(command) {
  try {
    execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
  } catch {
    console.error(`Set-up stopped: "${command}" failed.`);
    process.exit(2);
  }
}

const lockfileHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(STAMP_FILE) || readFileSync(STAMP_FILE, 'utf8') !== lockfileHash) {
  run('npm ci --include=dev');
  writeFileSync(STAMP_FILE, lockfileHash);
}
run('node scripts/build.js');
run('node --import tsx scripts/install-browser.ts');
