import { callSite } from '../../analysis/call-site.ts';
import { programLabel, textureLabel } from '../labels.ts';
import type { LogFocus } from '../state/scope.ts';
import { ENTRY_KINDS, type LogEntry, type LogGroup } from './entries.ts';

export interface LogFilter {
  /** Every word must occur in an entry; none that starts with a minus may. */
  query: string;
  group: LogGroup | null;
  focus: LogFocus | null;
  showsFrame: (frameNumber: number) => boolean;
}

function searchText({ kind, frameNumber, detail, program, texture, stack }: LogEntry): string {
  const subject = program ? programLabel(program) : texture ? textureLabel(texture) : '';
  const site = callSite(stack)?.label ?? '';
  return `${frameNumber} ${ENTRY_KINDS[kind].label} ${subject} ${detail} ${site}`.toLowerCase();
}

export function filterEntries(
  entries: readonly LogEntry[],
  { query, group, focus, showsFrame }: LogFilter,
): LogEntry[] {
  const words = query.toLowerCase().match(/-?[^\s-]\S*/g) ?? [];
  const hasWords = (text: string): boolean =>
    words.every((word) => (word.startsWith('-') ? !text.includes(word.slice(1)) : text.includes(word)));
  return entries.filter(
    (entry) =>
      showsFrame(entry.frameNumber) &&
      (group === null || ENTRY_KINDS[entry.kind].group === group) &&
      (focus?.on !== 'program' || entry.program === focus.program) &&
      (focus?.on !== 'texture' || entry.texture === focus.texture) &&
      (words.length === 0 || hasWords(searchText(entry))),
  );
}
