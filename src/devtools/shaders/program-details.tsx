import type { JSX } from 'preact';
import type { Variant } from '../../analysis/shaders/variant.ts';
import { isOutline } from '../../capture/shared-sources.ts';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { DiffView } from './diff-view.tsx';
import { ProgramSummary } from './program-summary.tsx';
import { useShadersState } from './shaders-state.ts';
import { SourceView } from './source-view.tsx';

export function ProgramDetails({ variant }: { variant: Variant }): JSX.Element {
  const state = useShadersState();
  const { detailId } = state;
  const { sibling } = variant;
  const tabs = [
    { id: 'summary', title: 'Summary', body: <ProgramSummary variant={variant} /> },
    ...(sibling
      ? [{ id: 'diff', title: 'Diff', body: <DiffView before={sibling.variant} after={variant} /> }]
      : []),
    { id: 'vertex', title: 'Vertex shader', body: <SourceView variant={variant} stage="vertex" /> },
    { id: 'fragment', title: 'Fragment shader', body: <SourceView variant={variant} stage="fragment" /> },
  ];
  const shown = tabs.find(({ id }) => id === detailId.value) ?? tabs[0]!;
  const select = ({ id }: { id: string }): void => {
    // Until now the selection may have been automatic, and a new program would have taken it.
    state.showVariant(variant);
    detailId.value = id;
  };
  return (
    <section class="split-details" data-detail={shown.id}>
      <div class="bar">
        <Tabs label="About the program" tabs={tabs} selected={shown} onSelect={select} />
      </div>
      {shown.id !== 'summary' && isOutline(variant.link.fragmentSource) && (
        <p class="note">
          This capture was saved without shader sources. Options and uniforms remain, and each other line is a
          digest of what stood there.
        </p>
      )}
      <ErrorBoundary key={`${variant.index} ${shown.id}`}>{shown.body}</ErrorBoundary>
    </section>
  );
}
