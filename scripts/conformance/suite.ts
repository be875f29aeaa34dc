/** Reads the page lists of a copy of `sdk/tests` from the Khronos WebGL repository. */
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

export interface SuitePage {
  /** Within the suite's folder. */
  path: string;
  webglVersion: 1 | 2;
  /** The folder under `conformance` or `conformance2`. */
  group: string;
}

const LIST_NAME = '00_test_list.txt';
/** Each is run on the version of WebGL that it was written for. */
const FOLDERS = { 1: 'conformance', 2: 'conformance2' } as const;
/** One page for each format, all from one template. */
const GENERATED_PAGE = /\/textures\/(?!misc\/)/;

function readList(suiteFolder: string, listPath: string): string[] {
  const lines = readFileSync(join(suiteFolder, listPath), 'utf8').split('\n');
  return lines.flatMap((line) => {
    // Options such as `--min-version 1.0.4` come before the name.
    const name = /^(?!\s*(?:#|;|\/\/)).*?(\S+\.(?:html|txt))\s*$/.exec(line)?.[1];
    if (!name) return [];
    const path = posix.join(posix.dirname(listPath), name);
    if (!existsSync(join(suiteFolder, path))) return [];
    return path.endsWith('.txt') ? readList(suiteFolder, path) : [path];
  });
}

export function hasSuite(suiteFolder: string): boolean {
  return Object.values(FOLDERS).every((folder) => existsSync(join(suiteFolder, folder, LIST_NAME)));
}

/** Listed pages that the copy lacks are left out. Of the generated texture pages, every `stride`th is kept. */
export function listPages(suiteFolder: string, stride: number): SuitePage[] {
  let generatedCount = 0;
  return ([1, 2] as const).flatMap((webglVersion) =>
    [...new Set(readList(suiteFolder, `${FOLDERS[webglVersion]}/${LIST_NAME}`))]
      .filter((path) => !GENERATED_PAGE.test(path) || generatedCount++ % stride === 0)
      .map((path) => ({ path, webglVersion, group: path.split('/')[1]! })),
  );
}
