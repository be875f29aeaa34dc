import { type ChildProcess, execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export interface Outcome {
  code: unknown;
  stdout: string;
  stderr: string;
}

export function runNode(args: string[], options: { env?: object; cwd?: string } = {}) {
  let child!: ChildProcess;
  const outcome = new Promise<Outcome>((resolve) => {
    child = execFile(
      'node',
      args,
      { cwd: options.cwd, maxBuffer: 2 ** 26, env: { ...process.env, ...options.env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
  return Object.assign(outcome, { child });
}

/** Runs the built command line. */
export function hitchscope(args: string[], env = {}) {
  return runNode(['bin/hitchscope.js', ...args], { env });
}

/** Gives paths in a folder that lasts as long as the test file, and writes `content` there if there is any. */
export function useScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'hitchscope-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name: string, content?: string | Buffer) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
