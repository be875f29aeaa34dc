import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readText, readWith, writeAtomically } from '../src/cli/files.ts';
import { decodeTraceFile } from '../src/tiers/trace-file.ts';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'hitchscope-'))));
afterEach(() => rmSync(folder, { recursive: true }));
const at = (name: string) => join(folder, name);

test('a write that fails halfway leaves the old file and nothing else', async () => {
  writeFileSync(at('out'), 'old');
  async function* failing() {
    yield Buffer.from('half');
    throw new Error('The disk is full');
  }
  await expect(writeAtomically(at('out'), failing())).rejects.toThrow("can't be written: The disk is full");
  expect([readFileSync(at('out'), 'utf8'), readdirSync(folder)]).toEqual(['old', ['out']]);
});

test('a file keeps its permissions, and a link stays a link even if it dangles', async () => {
  writeFileSync(at('private'), 'old', { mode: 0o600 });
  for (const target of ['private', 'x'.repeat(255)]) {
    const link = at(`link${target.length}`);
    symlinkSync(target, link);
    await writeAtomically(link, 'new');
    expect([lstatSync(link).isSymbolicLink(), readFileSync(at(target), 'utf8')]).toEqual([true, 'new']);
  }
  expect(statSync(at('private')).mode & 0o777).toBe(0o600);
  symlinkSync('loop', at('loop'));
  await expect(writeAtomically(at('loop'), '')).rejects.toThrow('go in a circle');
});

const typed = '[16,\r\n 33]';

test.each([
  Buffer.from(`\ufeff${typed}`),
  Buffer.from(`\ufeff${typed}`, 'utf16le'),
  Buffer.from(typed, 'utf16le'),
  Buffer.from(`\ufeff${typed}`, 'utf16le').swap16(),
])('typed text reads the same however it was saved: %#', async (bytes) => {
  writeFileSync(at('typed'), bytes);
  expect(await readText(at('typed'))).toBe('[16,\n 33]');
  expect((await readWith(at('typed'), decodeTraceFile)).trace.length).toBe(2);
});

test.each([
  ['not valid UTF-8 text', Buffer.from('{"name":"é"}', 'latin1')],
  ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0])],
])('text that can only be guessed at is named: %s', async (message, bytes) => {
  writeFileSync(at('typed'), bytes);
  await expect(readText(at('typed'))).rejects.toThrow(message);
});
