import { randomUUID } from 'node:crypto';
import { constants, createReadStream, type Stats } from 'node:fs';
import { access, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Capture } from '../capture/capture.ts';
import { FILE_LIMITS, pastSizeLimit } from '../capture/file-limits.ts';
import { decodeCapture, openCaptureToShare, type OpenedCapture } from '../capture/file.ts';
import { CaptureError } from '../capture/schema.ts';
import { DEFAULT_CONTENTS } from '../capture/sharing.ts';
import { decodeText } from '../capture/text-file.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';

/** As many as Linux follows. */
const MAX_LINKS_FOLLOWED = 40;

function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** The file may be a pipe, which has no size until it ends. */
async function readBlob(path: string): Promise<Blob> {
  const tooLarge = pastSizeLimit(FILE_LIMITS.inflatedBytes, 'for a file');
  if ((await stat(path)).size > FILE_LIMITS.inflatedBytes) throw tooLarge;
  const parts: Blob[] = [];
  let bytes = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    if ((bytes += parts.at(-1)!.size) > FILE_LIMITS.inflatedBytes) throw tooLarge;
  }
  return new Blob(parts);
}

/** Words what is wrong with the path, and any `CaptureError` of `decode`'s, as a `UserError`. */
export async function readWith<Content>(
  path: string,
  decode: (file: Blob) => Promise<Content>,
): Promise<Content> {
  try {
    return await decode(await readBlob(path));
  } catch (error) {
    if (error instanceof CaptureError) throw new UserError(`${path} can't be read: ${error.message}.`);
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw new UserError(`There is no file ${path}.`);
    throw new UserError(
      code === 'EISDIR' ? `${path} is not a file.` : `${path} can't be read: ${messageOf(error)}`,
    );
  }
}

/** Takes a capture or an HTML report. */
export function readCapture(path: string): Promise<Capture> {
  return readWith(path, decodeCapture);
}

/** For anything that is made to be shown to others. */
export function readCaptureToShare(path: string, contents = DEFAULT_CONTENTS): Promise<OpenedCapture> {
  return readWith(path, (file) => openCaptureToShare(file, contents));
}

/** For a file that a user wrote. It comes without a BOM and with LF line ends, whatever its encoding. */
export function readText(path: string): Promise<string> {
  return readWith(path, decodeText);
}

/** Where a path leads through symbolic links, even if nothing is there yet. */
async function destinationOf(path: string): Promise<string> {
  let destination = path;
  for (let followed = 0; followed < MAX_LINKS_FOLLOWED; followed++) {
    const target = await readlink(destination).catch(() => undefined);
    if (target === undefined) return destination;
    destination = resolve(await realpath(dirname(destination)), target);
  }
  throw new UserError(`${path} can't be written: its symbolic links go in a circle.`);
}

/** Renaming over a device or a pipe would replace it, and /dev/stdout may lead to a file that is being added to. */
function isStream(path: string, stats: Stats | undefined): boolean {
  return stats !== undefined && (!stats.isFile() || /^\/(dev\/(std|fd\/)|proc\/)/.test(resolve(path)));
}

/** Asked before a recording, so that a wrong path doesn't cost one. It may be none of `inputs`, by any name. */
export async function checkWritable(
  path: string,
  inputs: readonly (string | undefined)[] = [],
): Promise<void> {
  const stats = await statOf(path);
  for (const input of stats?.isFile() ? inputs : []) {
    const other = input === undefined ? undefined : await statOf(input);
    if (other?.dev === stats!.dev && other.ino === stats!.ino)
      throw new UserError(`The output names ${input}, which it would overwrite.`);
  }
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw new UserError(`${path} is a folder. Name a file.`);
  const check = (subject: string, fault: string): Promise<void> =>
    access(subject, constants.W_OK).catch(() => {
      throw new UserError(`${path} can't be written: ${fault}.`);
    });
  if (stats) await check(path, 'it is read-only');
  if (isStream(path, stats)) return;
  await check(`${dirname(await destinationOf(path))}/`, 'its folder is missing or read-only');
}

type Content = string | Uint8Array | AsyncIterable<Uint8Array>;

async function replaceFile(path: string, content: Content, old: Stats | undefined): Promise<void> {
  const partPath = join(dirname(path), `.hitchscope-${randomUUID()}.part`);
  // A private file is never readable by others, even while it is written.
  const part = await open(partPath, 'wx', old?.mode);
  try {
    try {
      // Only root may give a file away, and some file systems have no modes.
      if (old) await Promise.allSettled([part.chown(old.uid, old.gid), part.chmod(old.mode & 0o777)]);
      await writeFile(part, content);
      await part.sync();
    } finally {
      await part.close();
    }
    await rename(partPath, path);
  } finally {
    await rm(partPath, { force: true });
  }
}

/** The file is either as it was or complete. It keeps its permissions, and a symbolic link to it stays one. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  await checkWritable(path);
  const stats = await statOf(path);
  try {
    if (isStream(path, stats)) await writeFile(path, content, { flag: 'a' });
    else await replaceFile(await destinationOf(path), content, stats);
  } catch (error) {
    throw new UserError(`${path} can't be written: ${messageOf(error)}`);
  }
}
