import type { JSX } from 'preact';
import { clearWords, sizeWords, targetName } from '../../analysis/batching/state-words.ts';
import { capitalised, reasonLabels } from '../../analysis/batching/words.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { counted, formatCount, formatMs } from '../../analysis/wording.ts';
import type { Draw } from '../../capture/inspection.ts';
import { programLabel } from '../labels.ts';
import { SelectList } from '../shaders/select-list.tsx';
import { usePanel } from '../state/panel-state.ts';
import { Chip } from '../widgets/buttons.tsx';
import { onKeys } from '../widgets/keys.ts';
import { useShowMe } from './draw-actions.tsx';
import { type DrawsState, type Row, useDrawsState } from './draws-state.ts';
import { drawsIn, RowDetails } from './row-details.tsx';

function programOf({ program }: Draw): string {
  return program ? programLabel(program) : 'Unknown program';
}

/** A title, an aside, and what set it apart. */
function wordsFor(row: Row, state: DrawsState): [string, string, string] {
  const { reasonBits, passTimes } = state.batching;
  const reasonsOf = ({ drawIndex }: Draw): string => reasonLabels(reasonBits[drawIndex]!);
  switch (row.kind) {
    case 'pass': {
      const time = passTimes[row.index]!;
      return [
        `Pass ${formatCount(row.index + 1)}, to ${targetName(row.target)}`,
        counted(row.draws.length, 'draw'),
        time.gpuMs === null ? `GPU time unavailable: ${time.reason}` : `${formatMs(time.gpuMs)} on the GPU`,
      ];
    }
    case 'run':
      return [programOf(row.draws[0]!), counted(row.draws.length, 'draw'), reasonsOf(row.draws[0]!)];
    case 'draw':
      return state.parentOf(row)?.kind === 'run'
        ? [row.method, sizeWords(row), reasonsOf(row)]
        : [programOf(row), sizeWords(row), reasonsOf(row)];
    case 'clear':
      return [clearWords(row), '', ''];
    case 'read':
      return [
        row.method,
        `from ${targetName(row.source)}${row.target ? ` to ${targetName(row.target)}` : ''}`,
        '',
      ];
    case 'textureWrite':
      return [row.method, `to ${textureName(row.texture)}`, ''];
  }
}

function Cells({ row }: { row: Row }): JSX.Element {
  const state = useDrawsState();
  const [title, aside, reasons] = wordsFor(row, state);
  const [isOpen, parent] = [state.isOpen(row), state.parentOf(row)];
  const depth = parent ? (parent.kind === 'run' ? 2 : 1) : 0;
  const first = row.kind === 'pass' ? undefined : drawsIn(row)[0];
  return (
    <>
      <span class="figure subtle">{first && formatCount(first.drawIndex + 1)}</span>
      <span class="step-title" data-kind={row.kind} data-depth={depth} title={`${title} ${aside}`}>
        <span class="twisty" data-open={isOpen} onClick={() => state.setOpen(row, !isOpen)} />
        <span>{title}</span>
        <span class="subtle">{aside}</span>
      </span>
      <span class="subtle" title={reasons}>
        <span>{capitalised(reasons)}</span>
      </span>
    </>
  );
}

export function FramePane(): JSX.Element {
  const state = useDrawsState();
  const showMe = useShowMe();
  const canMark = usePanel().session.isLive && state.batching.inspection.context.document.realm !== 'worker';
  const [selected, filter] = [state.selected.value, state.filter.value];
  const onKeyDown =
    selected &&
    onKeys({
      ArrowRight: () => state.setOpen(selected, true),
      ArrowLeft: () =>
        state.isOpen(selected)
          ? state.setOpen(selected, false)
          : state.select(state.parentOf(selected) ?? selected),
      Enter: () => canMark && showMe(drawsIn(selected)),
    });
  return (
    <div class="split">
      <section class="split-list">
        {filter && (
          <div class="bar draws-filter">
            <Chip
              text={filter.text}
              clearTitle="Show the whole frame"
              onClear={() => state.reveal(selected!)}
            />
          </div>
        )}
        <div class="grid-row grid-head step-columns">
          <span class="figure">Draw</span>
          <span>{filter ? counted(filter.draws.length, 'draw') : 'Passes and runs'}</span>
          <span>
            <span>Differs from the draw before in</span>
          </span>
        </div>
        <div class="step-list" onKeyDown={onKeyDown}>
          <SelectList
            label={`The frame. The right and left arrows open and close${canMark ? ', and Enter marks on the page' : ''}`}
            rowClass="step-columns step-row"
            rows={state.rows.value}
            selected={selected}
            onSelect={(row) => state.select(row)}
            renderCells={(row) => <Cells row={row} />}
          />
        </div>
      </section>
      {selected && <RowDetails row={selected} title={wordsFor(selected, state)[0]} />}
    </div>
  );
}
