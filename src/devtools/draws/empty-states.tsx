import type { JSX } from 'preact';
import { counted } from '../../analysis/wording.ts';
import { InspectButton } from '../inspection/inspect-button.tsx';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { SpectorButton } from './spector-button.tsx';

export function NotInspected(): JSX.Element {
  const { context, capture } = useScope();
  const { framesDrawn, totals, isLost } = context;
  if (isLost) {
    return (
      <EmptyState title="This context has been lost">
        <p>It draws no more frames, so none can be inspected.</p>
      </EmptyState>
    );
  }
  const hasOther = capture.contexts.some(
    (other) => other.document === context.document && other.inspections.length > 0,
  );
  return (
    <EmptyState title="No frame has been inspected">
      <p>
        {framesDrawn > 0
          ? `This canvas averages ${counted(Math.round(totals.draws / framesDrawn), 'draw')} a frame. `
          : 'This canvas has drawn nothing. '}
        {hasOther
          ? 'It drew nothing during the last inspection, but another canvas did.'
          : 'An inspection records a few frames in full, and shows why draws don’t batch and what each fix would save.'}
      </p>
      <InspectButton isPrimary />
      <SpectorButton />
    </EmptyState>
  );
}

export function CanvasTotals(): JSX.Element {
  const scope = useScope();
  // The totals grow with the recording.
  void scope.capture;
  const { canvasDraws, framesDrawn } = scope.context;
  const { images = 0, paths = 0, texts = 0 } = canvasDraws ?? {};
  const list = (frames: number): string =>
    `${counted(Math.round(images / frames), 'image')}, ${counted(Math.round(paths / frames), 'path')} and ${counted(Math.round(texts / frames), 'text')}`;
  return (
    <EmptyState title="This canvas draws with Canvas 2D">
      <p>
        It has drawn {list(1)}
        {framesDrawn > 0 && ` in ${counted(framesDrawn, 'frame')}: about ${list(framesDrawn)} a frame`}.
      </p>
      <p>The browser batches these by itself, out of the page’s sight, so there is no frame to inspect.</p>
    </EmptyState>
  );
}
