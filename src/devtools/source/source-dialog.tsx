import './source-dialog.css';
import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StackFrame } from '../../capture/schema.ts';
import type { Script } from '../../capture/stack-mapper.ts';
import { copyText } from '../save/clipboard.ts';
import { CodeLine } from '../shaders/code-line.tsx';
import { ToolButton } from '../widgets/buttons.tsx';
import { Dialog } from '../widgets/dialog.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { type Excerpt, excerptOf } from './excerpt.ts';

interface SourceDialogProps {
  frame: StackFrame;
  script: Promise<Script | undefined>;
  onClose: () => void;
}

function SourceDialog({ frame, script, onClose }: SourceDialogProps): JSX.Element {
  const code = useRef<HTMLDivElement>(null);
  const [excerpt, setExcerpt] = useState<Excerpt | 'loading' | 'missing'>('loading');
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    script.then(
      (loaded) => setExcerpt(loaded ? excerptOf(frame, loaded) : 'missing'),
      () => setExcerpt('missing'),
    );
  }, []);
  useLayoutEffect(() => {
    code.current?.focus();
    code.current?.querySelector('[data-mark]')?.scrollIntoView({ block: 'center' });
  }, [excerpt]);

  const { url, line } = typeof excerpt === 'object' ? excerpt.position : (frame.original ?? frame.generated);
  // As the Debugger's "Go to file" takes it.
  const place = `${url.replace(/[?#].*/, '').replace(/.*\/(?=.)/, '')}:${line}`;
  const copy = (): void => void copyText(place).then(setCopied);
  return (
    <Dialog title={place} onClose={onClose}>
      <div class="source-bar">
        <span class="subtle" role="status" title={url}>
          {isCopied ? 'Copied. In the Debugger, press Ctrl+P (⌘P) and paste.' : url}
        </span>
        <ToolButton title="Firefox lets no extension open its Debugger at a line" onClick={copy}>
          Copy for the Debugger
        </ToolButton>
      </div>
      {typeof excerpt === 'object' ? (
        <div ref={code} class="scroller" role="group" aria-label="Source" tabIndex={0}>
          {excerpt.lines.map((each) => (
            <CodeLine key={each.number} line={each} mark={each.number === line ? 'match' : undefined} />
          ))}
        </div>
      ) : excerpt === 'loading' ? (
        <EmptyState title="Loading the source…" />
      ) : (
        <EmptyState title="This source is unavailable here">
          <p>
            The panel can fetch only script files: those of the page’s own origin, and those loaded since it
            opened. The Debugger has the rest.
          </p>
        </EmptyState>
      )}
    </Dialog>
  );
}

/** Covers the panel with the code around a call site, where DevTools can't be asked to show it. */
export function showSource(frame: StackFrame, script: Promise<Script | undefined>): void {
  // The theme's colours are set on the panel.
  const host = document.querySelector('.panel')!.appendChild(document.createElement('div'));
  const remove = (): void => {
    render(null, host);
    host.remove();
  };
  render(<SourceDialog frame={frame} script={script} onClose={remove} />, host);
}
