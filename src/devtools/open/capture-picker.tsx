import './open.css';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { PrimaryButton } from '../widgets/buttons.tsx';
import { CaptureOpener, type NamedCapture } from './named-capture.ts';
import { RecentList } from './recent-list.tsx';
import { useDrop } from './use-drop.ts';

export type { NamedCapture };

/** Asks for a capture: a `.hitchscope` file or a report, chosen or dropped, or a recent one. It shows its own errors. */
export function CapturePicker({ onPick }: { onPick: (picked: NamedCapture) => void }): JSX.Element {
  const latestOnPick = useRef(onPick);
  latestOnPick.current = onPick;
  const opener = useMemo(() => new CaptureOpener((picked) => latestOnPick.current(picked)), []);
  const open = (file: File): void => void opener.open(file.name, file);
  const drop = useDrop(open);
  const input = useRef<HTMLInputElement>(null);
  const takeChoice = (): void => {
    const [file] = input.current!.files!;
    if (file) open(file);
    // Otherwise choosing the same file again would be no change.
    input.current!.value = '';
  };
  return (
    <div class="capture-picker" {...drop.handlers}>
      <div class="drop-zone" data-over={drop.isOver}>
        <input ref={input} type="file" accept=".hitchscope,.html,.gz" hidden onChange={takeChoice} />
        <PrimaryButton onClick={() => input.current!.click()}>Choose a file</PrimaryButton>
        <span class="subtle" role="status">
          {opener.pendingName.value === null
            ? 'or drop a .hitchscope file or a saved report here'
            : `Opening ${opener.pendingName.value}…`}
        </span>
      </div>
      {opener.failure.value !== null && (
        <p class="failure" role="alert">
          {opener.failure.value}
        </p>
      )}
      <RecentList opener={opener} />
    </div>
  );
}
