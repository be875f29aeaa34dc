import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from './errors.ts';
import { serveFolder } from './serve.ts';

export interface Target {
  url: string;
  close(): void;
}

const HOST_AND_PORT = /^(localhost|127\.0\.0\.1|\[::1\]):\d+(\/|$)/;

/** Takes a URL, or a local file or folder with an optional query, which is then served on loopback. */
export async function resolveTarget(input: string): Promise<Target> {
  if (/^https?:\/\//i.test(input) || HOST_AND_PORT.test(input)) {
    const url = HOST_AND_PORT.test(input) ? `http://${input}` : input;
    if (!URL.canParse(url)) throw new UserError(`${input} is not a valid URL.`);
    return { url, close() {} };
  }
  const [, name = '', query = ''] = /^(.*?)([?#][^/\\]*)?$/s.exec(input) ?? [];
  const path = name.startsWith('file:') ? fileURLToPath(name) : resolve(name);
  const stats = await stat(path).catch(() => {
    throw new UserError(`There is no file or folder ${name}. A web address starts with http:// or https://.`);
  });
  const file = stats.isDirectory() ? join(path, 'index.html') : path;
  await stat(file).catch(() => {
    throw new UserError(`${name} has no ${basename(file)}. Name the HTML file to open.`);
  });
  const server = await serveFolder(dirname(file));
  return { url: `${server.origin}/${encodeURI(basename(file))}${query}`, close: () => server.close() };
}
