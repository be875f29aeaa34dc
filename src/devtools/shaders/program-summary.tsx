import type { JSX } from 'preact';
import { callSite, callSites } from '../../analysis/call-site.ts';
import { stateChanges } from '../../analysis/explain.ts';
import { listDifferences } from '../../analysis/shaders/differences.ts';
import { pipelineWords } from '../../analysis/shaders/pipeline-words.ts';
import {
  buildCallsOf,
  drawsOf,
  frameNumberAt,
  logsOf,
  pipelinesOf,
  type Variant,
  wasSeenLinking,
} from '../../analysis/shaders/variant.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { counted, formatCount, formatMs } from '../../analysis/wording.ts';
import type { Stack } from '../../capture/model.ts';
import { formatSeconds } from '../labels.ts';
import { StackTerm } from '../overview/call-stack.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { Link, SiteLink } from '../widgets/links.tsx';
import { useShadersState } from './shaders-state.ts';
import { variantLabel, VariantLink, VariantTags } from './variant-tags.tsx';

const MAX_LISTED = 40;

type Props = { variant: Variant };

function when(variant: Variant, atMs: number): string {
  const frameNumber = frameNumberAt(variant, atMs);
  return `at ${formatSeconds(atMs, 2)}, ${frameNumber ? `in frame ${formatCount(frameNumber)}` : 'before the first frame'}`;
}

function From({ stack }: { stack: Stack | undefined }): JSX.Element | null {
  const site = callSite(stack);
  return site ? (
    <>
      , from <SiteLink site={site} />
    </>
  ) : null;
}

function More({ count }: { count: number }): JSX.Element | null {
  return count > MAX_LISTED ? <li class="subtle">and {formatCount(count - MAX_LISTED)} more</li> : null;
}

function Differences({ variant: { sibling, predecessor } }: Props): JSX.Element {
  const { detailId } = useShadersState();
  if (!sibling) return <>It is the first of its family.</>;
  return (
    <>
      From <VariantLink variant={sibling.variant} />, as{' '}
      <Link onFollow={() => (detailId.value = 'diff')}>the diff</Link> shows, by
      <ul class="differences">
        {sibling.differences.slice(0, MAX_LISTED).map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
        <More count={sibling.differences.length} />
      </ul>
      {predecessor && predecessor !== sibling && (
        <p>
          From the older <VariantLink variant={predecessor.variant} /> by{' '}
          {listDifferences(predecessor.differences)}.
        </p>
      )}
    </>
  );
}

function parallelWords({ link, lastLink }: Variant): string {
  const readyAtMs = lastLink.readyAtMs ?? link.readyAtMs;
  if (readyAtMs !== undefined)
    return `Built in the background, and found ready after ${formatMs(readyAtMs - link.atMs)}.`;
  const { hasParallelCompile } = link.program.context;
  if (hasParallelCompile === undefined) return '';
  return hasParallelCompile
    ? 'Parallel compile was available, but the page didn’t wait for it.'
    : 'This browser has no parallel compile.';
}

function LinkWait({ variant }: Props): JSX.Element {
  const steps = rankGroups(
    buildCallsOf(variant),
    ({ method }) => method,
    ({ durationMs }) => durationMs,
  );
  const waits = steps.map(({ key, total }) => `${formatMs(total)} in ${key}`).join(', ');
  return (
    <>
      {waits || 'No call took as long as 1 ms'}. <span class="subtle">{parallelWords(variant)}</span>
    </>
  );
}

function Pipelines({ variant }: Props): JSX.Element {
  const pipelines = pipelinesOf(variant);
  if (pipelines.length === 0) return <>None: it has not been drawn.</>;
  return (
    <ul class="pipelines">
      {pipelines.slice(0, MAX_LISTED).map((pipeline, index) => {
        const changes = stateChanges(pipeline);
        return (
          <li key={index}>
            <span>{pipelineWords(pipeline.state)}</span>
            {changes.length > 0 && <span class="tag">new {changes.join(', ')}</span>}
            <div class="subtle">
              First drawn {when(variant, pipeline.atMs)}
              <From stack={pipeline.stack} />
              {pipeline.gpuMs === null
                ? '; GPU time unavailable'
                : `; ${formatMs(pipeline.gpuMs)} on the GPU`}
            </div>
          </li>
        );
      })}
      <More count={pipelines.length} />
    </ul>
  );
}

function Hitches({ variant }: Props): JSX.Element | null {
  const panel = usePanel();
  const scope = useScope();
  const { link, replacedBy } = variant;
  const hitches = scope.allHitches.value.filter(
    ({ programIndexes, startMs, durationMs }) =>
      programIndexes.includes(link.program.index) &&
      startMs + durationMs > link.atMs &&
      startMs + durationMs <= (replacedBy?.link.atMs ?? Infinity),
  );
  if (hitches.length === 0) return null;
  return (
    <>
      <dt>Hitches</dt>
      <dd>
        {hitches.slice(0, MAX_LISTED).map((hitch, index) => (
          <span key={hitch.frameIndex}>
            {index > 0 && ', '}
            <Link
              title="Show this hitch"
              onFollow={() => panel.showView('overview', () => scope.selectHitch(hitch))}
            >
              {formatMs(hitch.durationMs)} in frame {formatCount(hitch.frameNumber)}
            </Link>
          </span>
        ))}
      </dd>
    </>
  );
}

export function ProgramSummary({ variant }: Props): JSX.Element {
  const panel = usePanel();
  const scope = useScope();
  const state = useShadersState();
  void scope.capture;
  const { link, lastLink, family, replacedBy } = variant;
  const { program } = link;
  const sites = callSites(link.stack);
  return (
    <div class="scroller shader-details" tabIndex={0}>
      <h2>
        {variantLabel(variant)}
        <VariantTags variant={variant} />
      </h2>
      {logsOf(variant).map(({ step, hasFailed, text }) => (
        <div key={step} class="build-log" data-tone={hasFailed ? 'bad' : 'warning'}>
          <b>
            {step === 'link' ? (
              'The link'
            ) : (
              <>
                The <Link onFollow={() => (state.detailId.value = step)}>{step} shader</Link>
              </>
            )}{' '}
            {hasFailed ? 'failed' : 'has warnings'}
          </b>
          {text ? <pre class="code">{text}</pre> : '. The page didn’t ask for the log.'}
        </div>
      ))}
      <dl class="facts">
        <dt>Family</dt>
        <dd>
          <Link onFollow={() => state.showFamily(family)}>{family.name}</Link>,{' '}
          {counted(family.variants.length, 'program')}
        </dd>
        <dt>Differs</dt>
        <dd>
          <Differences variant={variant} />
        </dd>
        <dt>Linked</dt>
        <dd>
          {wasSeenLinking(variant) ? when(variant, link.atMs) : 'before recording began'}
          <From stack={link.stack} />
          {lastLink !== link && ', and once more before its first draw'}
        </dd>
        {wasSeenLinking(variant) && (
          <>
            <dt>Link wait</dt>
            <dd>
              <LinkWait variant={variant} />
            </dd>
          </>
        )}
        <dt>Pipelines</dt>
        <dd>
          <Pipelines variant={variant} />
        </dd>
        <Hitches variant={variant} />
        <dt>Draws</dt>
        <dd>
          {formatCount(drawsOf(variant))}.{' '}
          <Link
            class="calls"
            onFollow={() => panel.showView('overview', () => scope.showInLog({ on: 'program', program }))}
          >
            Show in the log
          </Link>
        </dd>
        {program.deletion && !replacedBy && (
          <>
            <dt>Deleted</dt>
            <dd>
              {when(variant, program.deletion.atMs)}
              <From stack={program.deletion.stack} />
            </dd>
          </>
        )}
        <StackTerm sites={sites} />
      </dl>
    </div>
  );
}
