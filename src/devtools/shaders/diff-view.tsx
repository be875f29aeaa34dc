import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { STAGES, type Stage } from '../../analysis/shaders/program-code.ts';
import { type DiffLine, diffSources, foldUnchanged } from '../../analysis/shaders/source-diff.ts';
import type { Variant } from '../../analysis/shaders/variant.ts';
import type { Steps } from '../../analysis/steps.ts';
import { counted } from '../../analysis/wording.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { CODE_LINE_HEIGHT_PX, CodeLine } from './code-line.tsx';
import { useSteps } from './use-steps.ts';
import { VariantLink } from './variant-tags.tsx';

interface StageDiff {
  stage: Stage;
  lines: DiffLine[];
}

/** A line, a count of folded lines, or a heading. */
type Row = DiffLine | number | string;

function* diffStages(before: Variant, after: Variant): Steps<StageDiff[]> {
  const diffs: StageDiff[] = [];
  for (const stage of STAGES) {
    diffs.push({
      stage,
      lines: yield* diffSources(before.link[`${stage}Source`], after.link[`${stage}Source`]),
    });
  }
  return diffs;
}

function rowsOf({ stage, lines }: StageDiff, isWhole: boolean): Row[] {
  const count = (change: DiffLine['change']): number => lines.filter((line) => line.change === change).length;
  const title = stage === 'vertex' ? 'Vertex shader' : 'Fragment shader';
  if (count('same') === lines.length) return [`${title}: the same`];
  const heading = `${title}: ${counted(count('added'), 'line')} added, ${count('removed')} removed`;
  return [heading, ...(isWhole ? lines : foldUnchanged(lines))];
}

function drawRow(row: Row): JSX.Element {
  if (typeof row === 'string') return <h3 class="group-title">{row}</h3>;
  if (typeof row === 'number') return <div class="fold">{counted(row, 'unchanged line')}</div>;
  return <CodeLine line={row} mark={row.change} />;
}

export function DiffView({ before, after }: { before: Variant; after: Variant }): JSX.Element {
  const diffs = useSteps(() => diffStages(before, after), [before, after]);
  const [isWhole, setWhole] = useState(false);
  const rows = useMemo(() => diffs?.flatMap((diff) => rowsOf(diff, isWhole)), [diffs, isWhole]);
  return (
    <>
      <div class="bar filters">
        <span class="clipped">
          Against <VariantLink variant={before} />
        </span>
        <span class="spacer" />
        <ToolButton
          title="Show the unchanged lines too"
          isPressed={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          Whole source
        </ToolButton>
      </div>
      {rows ? (
        <VirtualList
          key={isWhole}
          label="The difference"
          rows={rows}
          rowHeightPx={CODE_LINE_HEIGHT_PX}
          hasUnevenRows
          renderRow={drawRow}
        />
      ) : (
        <p class="note">Comparing…</p>
      )}
    </>
  );
}
