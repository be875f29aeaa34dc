/** The extension's own viewer page, which also has the recent captures. */
import { keptCaptures } from './open/kept-captures.ts';
import { startViewer } from './start-viewer.tsx';

startViewer(keptCaptures());
