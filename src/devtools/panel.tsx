import { render } from 'preact';
import { LiveSession } from './session/live-session.ts';

const session = new LiveSession();
function App() {
  return (
    <pre data-armed={session.isArmed.value}>
      {session.revision.value}{' '}
      {JSON.stringify([
        session.problem.value,
        session.fault.value,
        session.capture.contexts.map((c) => c.totals.draws),
        session.hitches.value.map((h) => h.cause),
      ])}
    </pre>
  );
}
render(<App />, document.getElementById('root')!);
