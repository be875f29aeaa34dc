import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { proposeRepacks, type Repack, type RepackSource } from '../../analysis/atlas/repack.ts';
import { repackSheets } from '../../analysis/atlas/sheets.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { formatBytes } from '../../analysis/wording.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { TextureLink } from '../widgets/links.tsx';
import { ExportButton } from './atlas-export.tsx';
import { PagePreviews } from './atlas-pages.tsx';
import type { SectionProps } from './atlas-proposal.tsx';

const SOURCES: { id: RepackSource; label: string; title: string }[] = [
  { id: 'filled', label: 'Keep what is filled', title: 'Keep every pixel that is not transparent' },
  { id: 'sampled', label: 'Keep what was drawn', title: 'Keep only what the inspected frame sampled' },
];

function RepackOffer({ repack, paddingPx }: { repack: Repack; paddingPx: number }): JSX.Element {
  const { texture, share, source, bytesSaved } = repack;
  const sheets = useMemo(() => repackSheets(repack), [repack]);
  return (
    <div class="atlas-offer">
      <div>
        <p>
          <TextureLink texture={texture} text={textureName(texture)} /> is {texture.width} × {texture.height}{' '}
          and {Math.ceil(share * 100)}% {source}. A repack saves <b>{formatBytes(bytesSaved)}</b> of its{' '}
          {formatBytes(texture.bytes!)}.
        </p>
        <ExportButton sheets={sheets} paddingPx={paddingPx}>
          Export repack
        </ExportButton>
        <p class="subtle">With a file that says where each old rectangle went.</p>
      </div>
      <PagePreviews sheets={sheets} />
    </div>
  );
}

export function Repacks({ inspection, options }: SectionProps): JSX.Element {
  const [source, setSource] = useState<RepackSource>('filled');
  const repacks = useMemo(() => proposeRepacks(inspection, source, options), [inspection, source, options]);
  return (
    <section class="atlas-repacks">
      <header>
        <h2>Sparse sheets</h2>
        {SOURCES.map(({ id, label, title }) => (
          <ToolButton key={id} title={title} isPressed={id === source} onClick={() => setSource(id)}>
            {label}
          </ToolButton>
        ))}
      </header>
      {source === 'sampled' && (
        <p class="atlas-warning" role="note">
          This covers only the inspected frame. Sprites and animation frames that it didn’t draw would be
          dropped.
        </p>
      )}
      {repacks.length === 0 && <p class="subtle">No sheet is known to fit a smaller page this way.</p>}
      {repacks.map((repack) => (
        <RepackOffer
          key={`${source} ${repack.texture.index}`}
          repack={repack}
          paddingPx={options.paddingPx}
        />
      ))}
    </section>
  );
}
