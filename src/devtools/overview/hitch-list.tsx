import './hitch-list.css';
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { explainHitch, hitchHeadline } from '../../analysis/explain.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { limitsOf } from '../../analysis/limits.ts';
import { formatCount } from '../../analysis/wording.ts';
import { formatSeconds } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { clamp } from '../state/ranges.ts';
import { useScope } from '../state/scope.ts';
import { CauseBadge, causeMeaning } from '../widgets/cause-badge.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { onKeys } from '../widgets/keys.ts';
import { Sentence } from '../widgets/sentence.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { HitchDetails } from './hitch-details.tsx';

const USUAL_ROW_HEIGHT_PX = 40;

function HitchRow({ hitch }: { hitch: Hitch }): JSX.Element {
  const scope = useScope();
  const isSelected = scope.selectedHitch.value === hitch;
  const { text, site } = explainHitch(scope.capture, hitch);
  const toggle = (): void => {
    // Dragging over the sentence to copy it also ends in a click.
    if (getSelection()?.type === 'Range') return;
    if (isSelected) scope.deselectHitch();
    else scope.selectHitch(hitch);
  };
  return (
    <article class="hitch" data-frame={hitch.frameNumber} aria-current={isSelected}>
      <div class="hitch-row" onClick={toggle}>
        <span title={causeMeaning(hitch.cause)}>
          <CauseBadge cause={hitch.cause} />
        </span>
        <Sentence
          text={`${hitchHeadline(hitch)}: ${text}`}
          site={site}
          programIndex={hitch.programIndexes[0]}
          textureIndex={hitch.shares[0]?.textureIndex}
          phrase={[hitchHeadline(hitch), (words) => <b>{words}</b>]}
        />
        <span class="subtle figure">{formatSeconds(hitch.startMs)}</span>
      </div>
      {isSelected && <HitchDetails key={hitch.frameIndex} hitch={hitch} />}
    </article>
  );
}

function NoHitches(): JSX.Element {
  const { thresholds, isLive } = usePanel().session;
  const { hitchMs, hitchRatio } = thresholds.value;
  const scope = useScope();
  const tooFew = scope.document && limitsOf(scope.context).find(({ id }) => id === 'too-few-frames');
  return (
    <EmptyState
      title={scope.range.value ? 'No hitches in this range' : isLive ? 'No hitches yet' : 'No hitches'}
    >
      <p>
        A hitch is a frame longer than both {hitchMs} ms and {hitchRatio} times the usual frame.{' '}
        {tooFew?.text}
      </p>
    </EmptyState>
  );
}

export function HitchList(): JSX.Element {
  const scope = useScope();
  const rows = useComputed((): (Hitch | string)[] => {
    const { playing, loading } = scope.hitchesByPhase.value;
    if (loading.length === 0) return playing;
    const none = playing.length === 0 ? ['None after loading'] : [];
    return [...playing, ...none, `While loading (${formatCount(loading.length)})`, ...loading];
  }).value;
  const selected = scope.selectedHitch.value;
  if (rows.length === 0) return <NoHitches />;

  const step = (by: number) => () => {
    const hitches = rows.filter((row) => typeof row !== 'string');
    const index = selected ? hitches.indexOf(selected) : -1;
    scope.selectHitch(hitches[clamp(index + by, 0, hitches.length - 1)]!);
  };
  return (
    <VirtualList
      label="Hitches. The up and down arrows select."
      rows={rows}
      rowHeightPx={USUAL_ROW_HEIGHT_PX}
      hasUnevenRows
      revealed={selected && { index: rows.indexOf(selected), key: selected.frameIndex }}
      renderRow={(row) =>
        typeof row === 'string' ? <h3 class="group-title">{row}</h3> : <HitchRow hitch={row} />
      }
      onKeyDown={onKeys({
        ArrowUp: step(-1),
        ArrowDown: step(1),
        Home: step(-Infinity),
        End: step(Infinity),
        ArrowLeft: () => scope.deselectHitch(),
      })}
    />
  );
}
