import { constants, openAsBlob } from 'node:fs';
import { access, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Capture } from '../capture/capture.ts';
import { decodeCapture } from '../capture/file.ts';
import { CaptureError } from '../capture/schema.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';

export async function readCapture(path: string): Promise<Capture> {
  const stats = await stat(path).catch(() => {
    throw new UserError(`There is no file ${path}.`);
  });
  if (!stats.isFile()) throw new UserError(`${path} is not a file.`);
  try {
    return await decodeCapture(await openAsBlob(path));
  } catch (error) {
    throw error instanceof CaptureError ? new UserError(`${path} can't be read: ${error.message}.`) : error;
  }
}

/** Asked before a recording, so that a wrong path doesn't cost one. */
export async function checkWritable(path: string): Promise<void> {
  if ((await stat(path).catch(() => undefined))?.isDirectory())
    throw new UserError(`${path} is a folder. Name a file.`);
  await access(dirname(path), constants.W_OK).catch(() => {
    throw new UserError(`${path} can't be written: its folder is missing or read-only.`);
  });
}

/** The file is either as it was or complete. */
export async function writeAtomically(
  path: string,
  content: string | AsyncIterable<Uint8Array>,
): Promise<void> {
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  if ((await stat(path).catch(() => undefined))?.isFile() === false) return writeFile(path, content);
  const partPath = `${path}.${process.pid}.part`;
  try {
    await writeFile(partPath, content);
    await rename(partPath, path);
  } catch (error) {
    await rm(partPath, { force: true });
    throw new UserError(`${path} can't be written: ${messageOf(error)}`);
  }
}
