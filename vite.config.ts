import { defineConfig } from 'vite';
import webExtension, { readJsonFile } from 'vite-plugin-web-extension';

// The mode names the browser: `chrome` or `firefox`.
export default defineConfig(({ mode: browser }) => ({
  build: { outDir: `dist/${browser}`, emptyOutDir: true },
  plugins: [
    webExtension({
      browser,
      manifest: () => ({ ...readJsonFile('manifest.json'), version: readJsonFile('package.json').version }),
      additionalInputs: [
        'src/devtools/panel.html',
        'src/content/main.ts',
        'src/content/bridge.ts',
        'src/content/inspector/main.ts',
      ],
      // Validation downloads a schema.
      skipManifestValidation: true,
      printSummary: false,
      htmlViteConfig: { logLevel: 'warn' },
      // Strict for the reason given in scripts/build.js.
      scriptViteConfig: {
        logLevel: 'warn',
        build: {
          rollupOptions: {
            output: { strict: true },
            optimization: { pifeForModuleWrappers: false, inlineConst: { mode: 'all', pass: 2 } },
          },
        },
      },
    }),
  ],
}));
