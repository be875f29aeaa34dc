import { encodeCapture } from '../capture/file.ts';
import { type Contents, DEFAULT_CONTENTS, linesToShare } from '../capture/sharing.ts';
import { writeAtomically } from './files.ts';

/** A file may be passed on, as a job's artifact is, so by default it has no details of URLs outside its shaders. */
export function saveCapture(
  path: string,
  lines: readonly string[],
  contents: Partial<Contents>,
): Promise<void> {
  return writeAtomically(
    path,
    encodeCapture(
      linesToShare(lines, withDefaults<Contents>({ ...DEFAULT_CONTENTS, hasExactShaders: true }, contents)),
    ),
  );
}

/** An option that is given as `undefined` is not given. */
export function withDefaults<Options extends object>(
  defaults: Options,
  given: Partial<Options> = {},
): Options {
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
}
