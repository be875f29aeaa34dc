import './warmup-pane.css';
import type { JSX } from 'preact';
import { pipelineWords } from '../../analysis/shaders/pipeline-words.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import type { Pipeline, RecordedDocument } from '../../capture/model.ts';
import { linkOf } from '../../warmup/identity.ts';
import type { PipelineOutcome } from '../../warmup/outcomes.ts';
import { proofRows, proofSentences } from '../../warmup/proof-text.ts';
import { formatSeconds } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { ProgramLink } from '../widgets/links.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { ROW_HEIGHT_PX } from './select-list.tsx';
import { type Trial, useTrial } from './use-trial.ts';
import { WarmupActions } from './warmup-actions.tsx';

const STATUSES: Record<PipelineOutcome['status'], { tone?: string; meaning: string }> = {
  ready: { tone: 'good', meaning: 'Warmed before the page drew it' },
  'too late': { tone: 'warning', meaning: 'Listed, but the page drew it first' },
  missed: { tone: 'bad', meaning: 'Drawn, but not in the list' },
  'never drawn': { meaning: 'Listed, but not drawn so far' },
};

interface Row {
  pipeline: Pipeline | undefined;
  outcome?: PipelineOutcome;
}

/** The outcomes of drawn pipelines come first, in the document's order. */
function rowsOf({ pipelines }: RecordedDocument, trial: Trial | undefined): Row[] {
  if (!trial) return pipelines.map((pipeline) => ({ pipeline }));
  const linked = pipelines.filter(linkOf);
  return trial.proof.pipelines.map((outcome, index) => ({
    outcome,
    pipeline: outcome.programIndex === null ? undefined : linked[index],
  }));
}

function drawRow({ pipeline, outcome }: Row): JSX.Element {
  const words = pipeline && pipelineWords(pipeline.state);
  const status = outcome && STATUSES[outcome.status];
  return (
    <div class="grid-row pipeline-row">
      <span>
        {pipeline ? <ProgramLink program={pipeline.program} /> : <span>{outcome?.name}</span>}
        {status && (
          <span class="tag" data-tone={status.tone} title={status.meaning}>
            {outcome.status}
          </span>
        )}
      </span>
      <span class="subtle" title={words}>
        <span>{words}</span>
      </span>
      <span class="figure">{pipeline ? formatSeconds(pipeline.atMs) : '–'}</span>
    </div>
  );
}

function Proof({ trial: { proof, before } }: { trial: Trial }): JSX.Element {
  const { document } = useScope();
  const [verdict, ...sentences] = proofSentences(proof);
  const { isLive } = usePanel().session;
  const isPending = isLive && proof.pipelines.some(({ status }) => status === 'never drawn');
  return (
    <>
      <h2>{verdict}</h2>
      {before && isPending && (
        <p class="build-log" data-tone="warning">
          Some listed pipelines have not been drawn yet. Follow the same route as before; these figures keep
          up.
        </p>
      )}
      <table class="figures proof">
        <thead>
          <tr>
            <td />
            {before && <th scope="col">Before</th>}
            <th scope="col">With warm-up</th>
          </tr>
        </thead>
        <tbody>
          {proofRows(proof).map((row) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {before && <td>{row.before}</td>}
              <td>{row.after}</td>
            </tr>
          ))}
          <tr>
            <th scope="row">Frames recorded</th>
            {before && <td>{formatCount(before.frames.length)}</td>}
            <td>{formatCount(document.frames.length)}</td>
          </tr>
        </tbody>
      </table>
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {before && document.isCold && !before.isCold && (
        <p class="subtle">
          The load before was not cold, so the program cache may have hidden some of its hitches.
          {isLive && ' For like against like, choose Reload cold, follow the route, and try again.'}
        </p>
      )}
    </>
  );
}

export function WarmupPane(): JSX.Element {
  const { document } = useScope();
  const { isLive } = usePanel().session;
  const trial = useTrial();
  const rows = rowsOf(document, trial);
  if (rows.length === 0) return <EmptyState title="Nothing has been drawn" />;
  return (
    <div class="split warmup">
      <section class="split-details">
        <div class="scroller shader-details" tabIndex={0}>
          <WarmupActions />
          {trial ? (
            <Proof trial={trial} />
          ) : (
            <p>
              A warm-up script links and draws these {counted(rows.length, 'pipeline')} while the page loads,
              with no change to the engine.
              {isLive &&
                ' Play through everything that should be smooth first. Trying it reloads the page cold with the script in place, and compares the two loads here.'}
            </p>
          )}
        </div>
      </section>
      <section class="split-list">
        <div class="grid-row grid-head">
          <span>Pipelines, in order of first use</span>
          <span>State</span>
          <span class="figure">Drawn</span>
        </div>
        <VirtualList label="Pipelines" rows={rows} rowHeightPx={ROW_HEIGHT_PX} renderRow={drawRow} />
      </section>
    </div>
  );
}
