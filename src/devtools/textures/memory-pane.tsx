import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { largest } from '../../analysis/statistics.ts';
import { memoryAt, memorySteps, totalBytes } from '../../analysis/textures/memory.ts';
import { formatBytes } from '../../analysis/wording.ts';
import type { MemorySample } from '../../capture/texture.ts';
import { formatSeconds } from '../labels.ts';
import { clamp, extentOf } from '../state/ranges.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { onKeys } from '../widgets/keys.ts';
import { RangeChip } from '../widgets/range-chip.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';

const CHART_STEPS = 400;
const ROW_HEIGHT_PX = 21;
/** From the bottom of the chart up. */
const POOLS = [
  { key: 'textureBytes', title: 'Textures' },
  { key: 'targetBytes', title: 'Render targets' },
  { key: 'bufferBytes', title: 'Buffers' },
] as const;

/** 1, 2 or 5 times a power of ten. */
function roundedUp(bytes: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(bytes, 1000)));
  return unit * ([1, 2, 5].find((times) => times * unit >= bytes) ?? 10);
}

function Legend({ sample, label }: { sample: MemorySample; label: string }): JSX.Element {
  return (
    <p class="memory-legend">
      <b>
        {label}: {formatBytes(totalBytes(sample))}
      </b>
      {POOLS.map(({ key, title }) => (
        <span key={key} data-pool={key}>
          {title} {formatBytes(sample[key])}
        </span>
      ))}
    </p>
  );
}

function Chart({
  startMs,
  endMs,
  latest,
}: {
  startMs: number;
  endMs: number;
  latest: MemorySample;
}): JSX.Element {
  const { context, range } = useScope();
  const [pointedStep, setPointedStep] = useState<number | null>(null);
  const peaks = memorySteps(context, startMs, endMs, CHART_STEPS).map((samples) =>
    largest(samples, totalBytes)!,
  );
  const topBytes = roundedUp(Math.max(...peaks.map(totalBytes)));
  const outline = (poolCount: number): string => {
    const heights = peaks.map((sample) =>
      POOLS.slice(0, poolCount).reduce((bytes, { key }) => bytes + sample[key], 0),
    );
    return `M0 1${heights.map((bytes, step) => `V${(1 - bytes / topBytes).toFixed(4)}H${step + 1}`).join('')}V1Z`;
  };
  const point = (step: number): void => setPointedStep(clamp(Math.floor(step), 0, CHART_STEPS - 1));
  const move = (by: number) => () => point((pointedStep ?? CHART_STEPS) + by);
  const pointedMs = startMs + ((endMs - startMs) * (pointedStep ?? 0)) / CHART_STEPS;
  return (
    <>
      {pointedStep === null ? (
        <Legend sample={latest} label={range.value ? `At ${formatSeconds(endMs)}` : 'Now'} />
      ) : (
        <Legend sample={peaks[pointedStep]!} label={`At ${formatSeconds(pointedMs)}`} />
      )}
      <div class="memory-chart">
        <span class="memory-top">{formatBytes(topBytes)}</span>
        <span class="memory-zero">0</span>
        <div
          class="memory-plot"
          role="img"
          tabIndex={0}
          aria-label="GPU memory over time. The left and right arrows read it out, and Table has the same figures."
          onPointerMove={({ offsetX, currentTarget }) =>
            point((offsetX / currentTarget.clientWidth) * CHART_STEPS)
          }
          onPointerLeave={() => setPointedStep(null)}
          onBlur={() => setPointedStep(null)}
          onKeyDown={onKeys({ ArrowLeft: move(-8), ArrowRight: move(8) })}
        >
          <svg viewBox={`0 0 ${CHART_STEPS} 1`} preserveAspectRatio="none">
            {POOLS.map(({ key }, index) => (
              <path key={key} data-pool={key} d={outline(index + 1)} />
            )).reverse()}
            {pointedStep !== null && <path class="memory-cursor" d={`M${pointedStep + 0.5} 0V1`} />}
          </svg>
        </div>
        <span class="memory-times">
          {[startMs, (startMs + endMs) / 2, endMs].map((atMs, index) => (
            <span key={index}>{formatSeconds(atMs)}</span>
          ))}
        </span>
      </div>
    </>
  );
}

function Table({ samples }: { samples: readonly MemorySample[] }): JSX.Element {
  const row = (cells: string[], extraClass = ''): JSX.Element => (
    <div class={`grid-row memory-row ${extraClass}`}>
      {cells.map((text, index) => (
        <span key={index} class="figure">
          {text}
        </span>
      ))}
    </div>
  );
  return (
    <>
      {row(['From', ...POOLS.map(({ title }) => title), 'Total'], 'grid-head')}
      <VirtualList
        label="GPU memory at each change: textures, render targets, buffers and their total"
        rows={samples}
        rowHeightPx={ROW_HEIGHT_PX}
        renderRow={(sample) =>
          row([
            formatSeconds(sample.atMs),
            ...[...POOLS.map(({ key }) => sample[key]), totalBytes(sample)].map(formatBytes),
          ])
        }
      />
    </>
  );
}

export function MemoryPane(): JSX.Element {
  const { context, document, range } = useScope();
  const [isTable, setTable] = useState(false);
  const { memory, isPreexisting } = context;
  if (memory.length === 0) return <EmptyState title="Nothing has been put on the GPU yet" />;
  const extent = extentOf(document);
  const { startMs, endMs } = range.value ?? {
    startMs: Math.min(context.atMs, extent.startMs),
    endMs: Math.max(extent.endMs, memory.at(-1)!.atMs + 1),
  };
  const changes = memory.filter(({ atMs }) => atMs >= startMs && atMs < endMs);
  return (
    <section class="memory">
      <div class="bar filters">
        <ToolButton
          title="Show the figures in place of the chart"
          isPressed={isTable}
          onClick={() => setTable(!isTable)}
        >
          Table
        </ToolButton>
        <RangeChip />
      </div>
      {isTable ? (
        <Table samples={range.value ? [memoryAt(context, startMs), ...changes] : changes} />
      ) : (
        <Chart startMs={startMs} endMs={endMs} latest={memoryAt(context, endMs)} />
      )}
      <p class="note">
        What the page has asked for{isPreexisting && ' since recording began'}. The canvas itself and the
        driver’s padding come on top.
      </p>
    </section>
  );
}
