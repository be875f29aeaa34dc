/** The extension's own viewer page, which also has the recent captures. `#recent=ID` opens one. */
import { keptCaptures } from './open/kept-captures.ts';
import { startViewer } from './start-viewer.tsx';

const recent = keptCaptures();
const { opener } = startViewer(recent);
const wantedId = /^#recent=(\d+)$/.exec(location.hash)?.[1];
if (wantedId) void opener.open('Recent capture', recent.read(Number(wantedId)));
