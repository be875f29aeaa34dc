// Writes the zips that the stores take to dist/store, and fails if Mozilla's linter finds an error.
import webExt from 'web-ext';

const { errors, warnings } = await webExt.cmd.lint(
  { sourceDir: 'dist/firefox', output: 'none' },
  { shouldExitProgram: false },
);
for (const { _type, file, message } of [...warnings, ...errors])
  console.error(`${_type}: ${file}: ${message}`);
if (errors.length > 0) process.exit(1);

for (const browser of ['chrome', 'firefox']) {
  const options = {
    artifactsDir: 'dist/store',
    filename: `{name}-{version}-${browser}.zip`,
    overwriteDest: true,
  };
  await webExt.cmd.build({ ...options, sourceDir: `dist/${browser}` });
}
