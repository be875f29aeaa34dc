import { render } from 'preact';
import { App } from './app.tsx';
import { devtoolsTheme } from './session/devtools-theme.ts';
import { LiveSession } from './session/live-session.ts';
import { PanelState } from './state/panel-state.ts';

const panel = new PanelState(new LiveSession(), devtoolsTheme());
render(<App panel={panel} />, document.getElementById('root')!);
