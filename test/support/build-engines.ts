import { build } from 'vite';

/** The engine scenes are for tests and the benchmark alone, so `npm run build` leaves them out. */
export default async function buildEngineScenes(): Promise<void> {
  await build({ configFile: 'test/pages/engines/vite.config.ts', logLevel: 'warn' });
}
