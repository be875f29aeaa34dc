import { readFile } from 'node:fs/promises';
import { Script } from 'node:vm';
import type { Capture } from '../capture/capture.ts';
import { parseWarmupList, WarmupListError } from '../warmup/list.ts';
import { buildWarmupScript } from '../warmup/script.ts';
import type { WarmupList } from '../warmup/types.ts';
import { distPath } from './dist.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import { readCapture } from './files.ts';

/** Undefined for anything but JSON, which its first character gives away. */
function listIn(path: string, bytes: Buffer): WarmupList | undefined {
  if (!bytes.subarray(0, 64).toString().trimStart().startsWith('{')) return undefined;
  try {
    return parseWarmupList(bytes.toString().trimStart());
  } catch (error) {
    throw error instanceof WarmupListError
      ? new UserError(`${path} can't be read: ${error.message}.`)
      : error;
  }
}

export async function readCaptureOrList(path: string): Promise<Capture | WarmupList> {
  // `readCapture` words every problem with the path.
  const bytes = await readFile(path).catch(() => undefined);
  return (bytes && listIn(path, bytes)) ?? readCapture(path);
}

export async function scriptOf(list: WarmupList): Promise<string> {
  return buildWarmupScript(list, await readFile(distPath('warmup/runtime.js'), 'utf8'));
}

/** Takes a script, or a list to make one from. */
export async function readWarmupScript(path: string): Promise<string> {
  const bytes = await readFile(path).catch(() => {
    throw new UserError(`There is no file ${path}. "hitchscope warmup" writes one.`);
  });
  const list = listIn(path, bytes);
  if (list) return scriptOf(list);
  try {
    void new Script(bytes.toString());
  } catch (error) {
    throw new UserError(
      `${path} is not a warm-up script (${messageOf(error)}). "hitchscope warmup" writes one.`,
    );
  }
  return bytes.toString();
}
