import { defineConfig } from 'vite';
import webExtension, { readJsonFile } from 'vite-plugin-web-extension';
import { CAPTURED_GLOBALS } from './scripts/captured-globals.js';
import { spectorPlugin } from './src/spector/build-plugin.ts';

/** The background sends some of its functions into pages as text, where the minified names would mean nothing. */
const intro = ({ facadeModuleId }: { facadeModuleId: string | null }): string =>
  facadeModuleId?.includes('/src/background/') ? '' : CAPTURED_GLOBALS;

// The mode names the browser: `chrome` or `firefox`.
export default defineConfig(({ mode: browser }) => ({
  publicDir: 'src/icons',
  build: { outDir: `dist/${browser}`, emptyOutDir: true },
  plugins: [
    spectorPlugin(),
    webExtension({
      browser,
      manifest: () => ({ ...readJsonFile('manifest.json'), version: readJsonFile('package.json').version }),
      additionalInputs: [
        'src/devtools/panel.html',
        'src/devtools/toolbar-button/popup.html',
        'src/content/main.ts',
        'src/content/injected.ts',
        'src/content/first-use.ts',
        'src/content/bridge.ts',
        'src/content/inspector/main.ts',
        'src/content/override/main.ts',
        'src/spector/page/main.ts',
        'src/spector/viewer/viewer.html',
      ],
      // Validation downloads a schema.
      skipManifestValidation: true,
      printSummary: false,
      // Spector.js's view alone is over the usual limit, and is loaded from disk on demand.
      htmlViteConfig: { logLevel: 'warn', build: { chunkSizeWarningLimit: 1000 } },
      // Strict for the reason given in scripts/bundlers.js.
      scriptViteConfig: {
        logLevel: 'warn',
        build: {
          rollupOptions: {
            output: { strict: true, intro },
            optimization: { pifeForModuleWrappers: false, inlineConst: { mode: 'all', pass: 2 } },
          },
        },
      },
    }),
  ],
}));
