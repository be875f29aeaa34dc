import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { UserError } from './errors.ts';

/** A file or folder that the build wrote. This module is two folders deep both in `src` and in `dist`. */
export function distPath(name: string): string {
  const path = fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
  if (!existsSync(path)) throw new UserError(`${path} is missing. Run "npm run build".`);
  return path;
}
