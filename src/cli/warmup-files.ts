import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Script } from 'node:vm';
import type { Capture } from '../capture/capture.ts';
import { decodeCapture, mayBeCapture } from '../capture/file.ts';
import { decodeText } from '../capture/text-file.ts';
import { parseWarmupList, WarmupListError } from '../warmup/list.ts';
import { buildWarmupScript } from '../warmup/script.ts';
import type { WarmupList } from '../warmup/types.ts';
import { distPath } from './dist.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import { readText, readWith } from './files.ts';

function listIn(path: string, text: string): WarmupList {
  try {
    return parseWarmupList(text);
  } catch (error) {
    throw error instanceof WarmupListError
      ? new UserError(`${path} can't be read: ${error.message}.`)
      : error;
  }
}

/** A list's first character gives it away. */
function isList(text: string): boolean {
  return text.trimStart().startsWith('{');
}

export function readCaptureOrList(path: string): Promise<Capture | WarmupList> {
  return readWith(path, async (file) => {
    const text = (await mayBeCapture(file)) ? '' : await decodeText(file);
    return isList(text) ? listIn(path, text) : decodeCapture(file);
  });
}

export async function scriptOf(list: WarmupList): Promise<string> {
  return buildWarmupScript(list, await readFile(distPath('warmup/runtime.js'), 'utf8'));
}

/** Takes a script, or a list to make one from. */
export async function readWarmupScript(path: string): Promise<string> {
  if (!existsSync(path)) throw new UserError(`There is no file ${path}. "hitchscope warmup" writes one.`);
  const text = await readText(path);
  if (isList(text)) return scriptOf(listIn(path, text));
  try {
    void new Script(text);
  } catch (error) {
    throw new UserError(
      `${path} is not a warm-up script (${messageOf(error)}). "hitchscope warmup" writes one.`,
    );
  }
  return text;
}
