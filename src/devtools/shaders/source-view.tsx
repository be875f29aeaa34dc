import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Stage } from '../../analysis/shaders/program-code.ts';
import { type ShownLine, shownLines } from '../../analysis/shaders/source-diff.ts';
import type { Variant } from '../../analysis/shaders/variant.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import { isOutline } from '../../capture/shared-sources.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { onKeys } from '../widgets/keys.ts';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { CODE_LINE_HEIGHT_PX, CodeLine } from './code-line.tsx';
import { download } from '../save/download.ts';

function errorsByLine(log: string): Map<number, string> {
  const errors = [...log.matchAll(/^ERROR: \d+:(\d+): (.*)/gm)].reverse();
  return new Map(errors.map(([, number, message = '']) => [Number(number), message]));
}

export function SourceView({ variant, stage }: { variant: Variant; stage: Stage }): JSX.Element {
  const source = variant.lastLink[`${stage}Source`];
  const lines = useMemo(() => shownLines(isOutline(source) ? source.trimEnd() : source), [source]);
  const errors = errorsByLine(variant.lastLink.logs[stage].text);
  // The browser's own search can't see lines that aren't drawn.
  const [query, setQuery] = useState('');
  const [turn, setTurn] = useState(0);
  const matches = useMemo(
    () => (query ? lines.filter(({ text }) => text.toLowerCase().includes(query.toLowerCase())) : []),
    [lines, query],
  );
  const match = matches.at(turn % matches.length);
  const target = match ?? lines.find(({ number }) => errors.has(number));
  const renderLine = (line: ShownLine): JSX.Element => (
    <>
      <CodeLine line={line} mark={line === match ? 'match' : errors.has(line.number) ? 'error' : undefined} />
      {errors.has(line.number) && <div class="code line-error">{errors.get(line.number)}</div>}
    </>
  );
  return (
    <>
      <div class="bar filters">
        <input
          type="search"
          placeholder="Find"
          aria-label="Find in the source. Enter goes to the next."
          value={query}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setTurn(0);
          }}
          onKeyDown={onKeys({ Enter: ({ shiftKey }) => setTurn(turn + (shiftKey ? -1 : 1)) })}
        />
        <span class="subtle" role="status">
          {query
            ? `${match ? matches.indexOf(match) + 1 : 0} of ${matches.length}`
            : `${counted(lines.at(-1)!.number, 'line')}, ${formatBytes(source.length)}`}
        </span>
        <span class="spacer" />
        <ToolButton
          title="Save this source"
          onClick={() => download(`program-${variant.link.program.number}.${stage.slice(0, 4)}`, source)}
        >
          Save
        </ToolButton>
      </div>
      <VirtualList
        label={`The ${stage} shader’s source`}
        rows={lines}
        rowHeightPx={CODE_LINE_HEIGHT_PX}
        hasUnevenRows
        revealed={target && { index: lines.indexOf(target), key: target }}
        renderRow={renderLine}
      />
    </>
  );
}
