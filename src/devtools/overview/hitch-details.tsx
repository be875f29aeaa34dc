import type { JSX } from 'preact';
import { callSites } from '../../analysis/call-site.ts';
import { explainHitch, explainShare } from '../../analysis/explain.ts';
import { type HitchContext, hitchContext } from '../../analysis/hitch-context.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { differsBy } from '../../analysis/variants.ts';
import { CAUSE_LABELS, contextLabel, counted, formatBytes, formatMs } from '../../analysis/wording.ts';
import type { Program } from '../../capture/model.ts';
import { BASIS_MEANINGS } from '../labels.ts';
import { useScope } from '../state/scope.ts';
import { causeMeaning } from '../widgets/cause-badge.tsx';
import { Link, ProgramLink } from '../widgets/links.tsx';
import { Sentence } from '../widgets/sentence.tsx';
import { StackTerm } from './call-stack.tsx';

/** The recorder keeps the calls of this many frames before a long one, since its cause can lie there. */
const FRAMES_LOGGED_BEFORE = 2;
const MAX_DIFFERENCES_SHOWN = 6;

function TimeSplit({ hitch }: { hitch: Hitch }): JSX.Element {
  const { capture } = useScope();
  return (
    <>
      <div class="split-bar" aria-hidden="true">
        {hitch.shares.map(({ cause, ms }, index) => (
          <span key={index} data-cause={cause} style={{ flexGrow: ms }} />
        ))}
        <span style={{ flexGrow: hitch.usualMs }} />
      </div>
      <ul class="shares">
        {hitch.shares.map((share, index) => {
          const { text, site } = explainShare(capture, hitch, share);
          return (
            <li key={index} data-cause={share.cause}>
              <b class="figure">{formatMs(share.ms)}</b>
              <span>
                <Sentence
                  text={text}
                  site={site}
                  programIndex={share.programIndex}
                  textureIndex={share.textureIndex}
                />
                {share.basis !== hitch.basis && (
                  <span class="tag" title={BASIS_MEANINGS[share.basis]}>
                    {share.basis}
                  </span>
                )}
              </span>
            </li>
          );
        })}
        <li>
          <b class="figure">{formatMs(hitch.usualMs)}</b>
          <span>a usual frame.</span>
        </li>
      </ul>
    </>
  );
}

function ProgramLine({ program }: { program: Program }): JSX.Element {
  // It may not have been read yet.
  void useScope().capture;
  const differences = differsBy(program);
  const hiddenCount = differences.length - MAX_DIFFERENCES_SHOWN;
  return (
    <div>
      <ProgramLink program={program} />
      {differences.length > 0 && (
        <span title={differences.join('\n')}>
          {' '}
          differs from an earlier variant by {differences.slice(0, MAX_DIFFERENCES_SHOWN).join(', ')}
          {hiddenCount > 0 && ` and ${hiddenCount} more`}
        </span>
      )}
    </div>
  );
}

function novelties({ newPrograms, newPipelines, newObjects, bytesAdded }: HitchContext): string {
  const parts = [
    newPrograms.length > 0 && `${counted(newPrograms.length, 'program')} linked`,
    newPipelines.length > 0 && counted(newPipelines.length, 'first draw'),
    newObjects > 0 && counted(newObjects, 'new WebGL object'),
    bytesAdded !== 0 && `${formatBytes(Math.abs(bytesAdded))} ${bytesAdded > 0 ? 'added' : 'freed'}`,
  ];
  return parts.filter(Boolean).join(', ') || 'Nothing new';
}

export function HitchDetails({ hitch }: { hitch: Hitch }): JSX.Element {
  const scope = useScope();
  const { capture } = scope;
  const { cause, basis, isRepeated, programIndexes, contextIndex, frameNumber } = hitch;
  const around = hitchContext(capture, hitch);
  const sites = callSites(explainHitch(capture, hitch).stack);
  const firstNumber = Math.max(1, frameNumber - FRAMES_LOGGED_BEFORE);
  return (
    <dl class="facts hitch-details">
      <dt>Cause</dt>
      <dd>
        <span title={causeMeaning(cause)}>{CAUSE_LABELS[cause]}</span>
        <span class="tag" title={BASIS_MEANINGS[basis]}>
          {basis}
        </span>
        <span
          class="tag"
          title={`The same thing has ${isRepeated ? '' : 'not '}happened earlier on this page`}
        >
          {isRepeated ? 'repeated' : 'first time'}
        </span>
        {contextIndex !== scope.context.index && ` in ${contextLabel(capture.contexts[contextIndex]!)}`}
      </dd>
      <dt>Time</dt>
      <dd>
        <TimeSplit hitch={hitch} />
      </dd>
      {programIndexes.length > 0 && (
        <>
          <dt>{programIndexes.length > 1 ? 'Programs' : 'Program'}</dt>
          <dd>
            {programIndexes.map((index) => (
              <ProgramLine key={index} program={capture.programs[index]!} />
            ))}
          </dd>
        </>
      )}
      <dt title="In this frame and the two before it, whether or not it was the cause">Nearby</dt>
      <dd>
        {novelties(around)}.{' '}
        <Link
          class="calls"
          onFollow={() => scope.showInLog({ on: 'frames', firstNumber, lastNumber: frameNumber })}
        >
          Show the calls
        </Link>
      </dd>
      {around.mark && (
        <>
          <dt title="The page’s latest performance.mark">Mark</dt>
          <dd>
            “{around.mark.name}”,{' '}
            {around.mark.atMs < hitch.startMs
              ? `${formatMs(hitch.startMs - around.mark.atMs)} earlier`
              : 'in this frame'}
          </dd>
        </>
      )}
      <StackTerm sites={sites} />
    </dl>
  );
}
