import './log.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { callSite } from '../../analysis/call-site.ts';
import { sum } from '../../analysis/statistics.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { programLabel, textureLabel } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { frameFilter } from '../state/ranges.ts';
import { type LogFocus, useScope } from '../state/scope.ts';
import { Chip, ToolButton } from '../widgets/buttons.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { ProgramLink, SiteLink, TextureLink } from '../widgets/links.tsx';
import { VirtualList } from '../widgets/virtual-list.tsx';
import { ENTRY_KINDS, LOG_GROUPS, type LogEntry, type LogGroup, LogSource } from './entries.ts';
import { filterEntries } from './filter.ts';

const ROW_HEIGHT_PX = 20;

function whatIsKept(isLive: boolean): string {
  const others = isLive ? 'the latest frames when you ask' : 'frames that were asked for while recording';
  return `Compiles are kept for the whole recording; draws and binds only around long frames, and for ${others}.`;
}

function focusLabel(focus: LogFocus): string {
  if (focus.on === 'program') return programLabel(focus.program);
  if (focus.on === 'texture') return textureLabel(focus.texture);
  const [first, last] = [focus.firstNumber, focus.lastNumber].map(formatCount);
  return first === last ? `Frame ${first}` : `Frames ${first} to ${last}`;
}

function LogRow({ entry }: { entry: LogEntry }): JSX.Element {
  const { kind, frameNumber, program, texture, detail, stack } = entry;
  const site = callSite(stack);
  return (
    <div class="log-row" data-kind={kind} data-group={ENTRY_KINDS[kind].group}>
      <span class="figure subtle">{formatCount(frameNumber)}</span>
      <span>{ENTRY_KINDS[kind].label}</span>
      <span title={detail}>
        {program && <ProgramLink program={program} />}
        {texture && <TextureLink texture={texture} />} <span class="subtle">{detail}</span>
      </span>
      <span>{site && <SiteLink site={site} />}</span>
    </div>
  );
}

export function Log(): JSX.Element {
  const { session } = usePanel();
  const scope = useScope();
  const { frames, callLogs } = scope.document;
  const [range, focus] = [scope.range.value, scope.logFocus.value];
  const [query, setQuery] = useState('');
  const [group, setGroup] = useState<LogGroup | null>(null);
  useEffect(() => session.requestLatestCalls(), [session]);
  // A link that leads here must not land on a list that an old search has emptied.
  useEffect(() => {
    if (!focus) return;
    setQuery('');
    setGroup(null);
  }, [focus]);

  const source = useMemo(() => new LogSource(scope.context), [scope]);
  const entries = source.entries();
  const showsFrame =
    focus?.on === 'frames'
      ? (frameNumber: number) => frameNumber >= focus.firstNumber && frameNumber <= focus.lastNumber
      : frameFilter(frames, range);
  const rows = useMemo(
    () => filterEntries(entries, { query, group, focus, showsFrame }),
    [entries, query, group, focus, range],
  );
  const omittedCalls = sum([...callLogs], ([frameNumber, log]) =>
    showsFrame(frameNumber) ? log.omittedCalls : 0,
  );

  return (
    <>
      <div class="log-bar">
        <input
          type="search"
          aria-label="Search the log"
          placeholder="Search"
          title="Finds entries with every word. A minus before a word leaves it out."
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        {[null, ...LOG_GROUPS].map((each) => (
          <ToolButton
            key={each}
            title={`Show ${each?.toLowerCase() ?? 'every kind'}`}
            isPressed={each === group}
            onClick={() => setGroup(each)}
          >
            {each ?? 'All'}
          </ToolButton>
        ))}
        {session.isLive && (
          <ToolButton
            icon="reload"
            title="Fetch the calls of the latest frames"
            onClick={() => session.requestLatestCalls()}
          />
        )}
        {focus && (
          <Chip
            text={focusLabel(focus)}
            clearTitle="Lift this filter"
            onClear={() => (scope.logFocus.value = null)}
          />
        )}
      </div>
      {rows.length > 0 ? (
        <>
          <div class="log-row log-head" aria-hidden="true">
            <span class="figure">Frame</span>
            <span>Call</span>
            <span>Program or texture</span>
            <span>Call site</span>
          </div>
          <VirtualList
            label="Log"
            rows={rows}
            rowHeightPx={ROW_HEIGHT_PX}
            renderRow={(entry) => <LogRow entry={entry} />}
          />
        </>
      ) : (
        <EmptyState title={entries.length > 0 ? 'No kept call matches' : 'Nothing in the log yet'}>
          <p>{whatIsKept(session.isLive)}</p>
        </EmptyState>
      )}
      <p class="log-status" title={whatIsKept(session.isLive)}>
        {formatCount(rows.length)} of {counted(entries.length, 'entry', 'entries')}.{' '}
        {omittedCalls > 0 && <b>{counted(omittedCalls, 'more call')} in these frames did not fit. </b>}
        {rows.length > 0 && whatIsKept(session.isLive)}
      </p>
    </>
  );
}
