// The licences of the libraries that a build carries, read from the installed packages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const IMPORTED_PACKAGE = /(?:from|import|import\() ?'((?:@[\w.-]+\/)?\w[\w.-]*)[/']/g;
/** Spector.js's bundle has the Ace editor inside it with no notice, so that version is installed for its licence. */
const CARRIED_BY = { spectorjs: ['ace-builds'] };

function manifestOf(name) {
  return JSON.parse(readFileSync(join('node_modules', name, 'package.json'), 'utf8'));
}

function importsUnder(folder, isLeftOut) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.(tsx?|js)$/.test(path) && !isLeftOut(path.replaceAll(sep, '/')))
    .flatMap((path) => [...readFileSync(join(folder, path), 'utf8').matchAll(IMPORTED_PACKAGE)])
    .map(([, name]) => name);
}

function noticeOf(name) {
  const { version, license, author } = manifestOf(name);
  const file = readdirSync(join('node_modules', name)).find((each) => /^licen[cs]e/i.test(each));
  const text = file
    ? readFileSync(join('node_modules', name, file), 'utf8').trim()
    : `By ${author?.name ?? author ?? 'its authors'}. The package has no licence file.`;
  return `${name} ${version} (${license})\n\n${text}`;
}

function noticesText(names) {
  const notices = [...names].sort((a, b) => a.localeCompare(b)).map(noticeOf);
  return `${['Hitchscope includes these libraries, under their own licences.', ...notices].join(`\n\n${'='.repeat(78)}\n\n`)}\n`;
}

/** For the packages that these modules of a bundle are in. */
export function noticesOfModules(moduleIds) {
  const names = moduleIds.flatMap((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []);
  return noticesText(new Set(names));
}

/** For the packages that the code in these folders imports, with all that those depend on. */
export function noticesFor(folders, isLeftOut) {
  const names = new Set(folders.flatMap((folder) => importsUnder(folder, isLeftOut)));
  for (const name of names) {
    // A type declaration, or a string that only looks like an import.
    if (name.startsWith('@types/') || !existsSync(join('node_modules', name, 'package.json')))
      names.delete(name);
    else
      for (const other of [...Object.keys(manifestOf(name).dependencies ?? {}), ...(CARRIED_BY[name] ?? [])])
        names.add(other);
  }
  return noticesText(names);
}

/** What runs only in Node.js or in the build is no part of what a browser loads. */
export function isOutsideBrowser(path) {
  return /^(cli|node)\/|(build-plugin|vite\.config)\.ts$/.test(path);
}
