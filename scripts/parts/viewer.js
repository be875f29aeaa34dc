// dist/viewer/index.html: the viewer as one file that needs no network. With a capture appended, it is a report.
import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Script } from 'node:vm';
import { noticesOfModules } from '../notices.js';
import { vite } from '../bundlers.js';

export const needs = ['warmup'];

const hashSource = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export async function build() {
  const [{ output }] = await vite({
    // The page can't hold a copy of itself, so it reads its own elements instead.
    resolve: { alias: { './template.ts': resolve('src/devtools/save/own-template.ts') } },
    // A library build leaves this to its user.
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      lib: { entry: 'src/devtools/standalone.tsx', formats: ['iife'], name: 'hitchscope' },
    },
  });
  // In a script element, these would change how the rest is parsed.
  const code = output.find(({ isEntry }) => isEntry).code.replace(/<(?=\/?script|!--)/gi, '\\x3C');
  // Throws if one of them was not in a string or a pattern.
  void new Script(code);
  const style = output.find(({ fileName }) => fileName.endsWith('.css')).source;
  const notices = noticesOfModules(output.flatMap(({ moduleIds = [] }) => moduleIds));
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(code)}`,
    `style-src ${hashSource(style)}`,
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  // As a module, the script waits for whatever is appended after it.
  const html = `<!doctype html>
<html lang="en">
<meta data-template charset="utf-8">
<meta data-template http-equiv="Content-Security-Policy" content="${policy}">
<meta data-template name="viewport" content="width=device-width">
<title>Hitchscope</title>
<link data-template rel="icon" href="data:,">
<style data-template>${style}</style>
<script data-template type="module">${code}</script>
<script data-template type="text/plain">${notices}</script>
<div id="root"></div>
<noscript data-template>This Hitchscope report needs JavaScript. Download it and open it in a browser.</noscript>
`;
  await mkdir('dist/viewer', { recursive: true });
  await writeFile('dist/viewer/index.html', html);
}
