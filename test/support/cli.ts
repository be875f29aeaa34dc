import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Runs the built command line. */
export function hitchscope(args: string[], env = {}) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    execFile('node', ['bin/hitchscope.js', ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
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
