import { render } from 'preact';
import { App } from './app.tsx';
import { devtoolsHost } from './session/devtools-host.ts';
import { devtoolsTheme } from './session/devtools-theme.ts';
import { LiveSession } from './session/live-session.ts';
import { keptCaptures } from './open/kept-captures.ts';
import { Workspace } from './state/workspace.ts';

const workspace = new Workspace({
  theme: devtoolsTheme(),
  liveSession: new LiveSession(devtoolsHost()),
  recent: keptCaptures(),
});
render(<App workspace={workspace} />, document.getElementById('root')!);
