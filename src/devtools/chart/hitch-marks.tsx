import type { JSX } from 'preact';
import { hitchSentence } from '../../analysis/explain.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { firstIndexWhere } from '../../capture/timeline.ts';
import { useScope } from '../state/scope.ts';
import { CauseBadge } from '../widgets/cause-badge.tsx';
import type { TimeAxis } from './time-axis.ts';

const MARK_WIDTH_PX = 15;

function middleMs({ startMs, durationMs }: Hitch): number {
  return startMs + durationMs / 2;
}

/** Where marks would overlap, the selected hitch or else the longest stands for them. */
function spacedHitches(hitches: readonly Hitch[], axis: TimeAxis, selected: Hitch | undefined): Hitch[] {
  const { startMs, endMs } = axis.visible;
  const weight = (hitch: Hitch): number => (hitch === selected ? Infinity : hitch.durationMs);
  const inView = hitches.slice(
    firstIndexWhere(hitches, (hitch) => hitch.startMs + hitch.durationMs > startMs),
    firstIndexWhere(hitches, (hitch) => hitch.startMs > endMs),
  );
  const spaced: Hitch[] = [];
  for (const hitch of inView) {
    const previous = spaced.at(-1);
    if (!previous || middleMs(hitch) - middleMs(previous) >= MARK_WIDTH_PX * axis.msPerPx) spaced.push(hitch);
    else if (weight(hitch) > weight(previous)) spaced[spaced.length - 1] = hitch;
  }
  return spaced;
}

export function HitchMarks({ axis }: { axis: TimeAxis }): JSX.Element {
  const scope = useScope();
  const selected = scope.selectedHitch.value;
  return (
    <div
      class="hitch-marks"
      onPointerEnter={() => scope.viewport.hold(true)}
      onPointerLeave={() => scope.viewport.hold(false)}
    >
      {spacedHitches(scope.allHitches.value, axis, selected).map((hitch) => (
        <button
          key={hitch.frameIndex}
          type="button"
          tabIndex={-1}
          data-frame={hitch.frameNumber}
          aria-pressed={hitch === selected}
          style={{ left: `${axis.leftPx(middleMs(hitch))}px` }}
          onPointerEnter={({ currentTarget }) => (currentTarget.title = hitchSentence(scope.capture, hitch))}
          onClick={() => scope.selectHitch(hitch)}
        >
          <CauseBadge cause={hitch.cause} />
        </button>
      ))}
    </div>
  );
}
