// Builds everything under dist/, or only the parts named as arguments. Each file in parts/ is one.
import { readdir } from 'node:fs/promises';

const built = new Set();

/** A part's `needs` are those whose output it carries. */
async function buildPart(name) {
  if (built.has(name)) return;
  built.add(name);
  const { needs = [], build } = await import(`./parts/${name}.js`);
  for (const need of needs) await buildPart(need);
  await build();
}

const allNames = (await readdir(new URL('parts', import.meta.url))).map((file) => file.replace(/\.js$/, ''));
for (const name of process.argv.length > 2 ? process.argv.slice(2) : allNames) await buildPart(name);
