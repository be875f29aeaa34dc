import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type AtlasOptions, LEFT_OUT_REASONS } from '../../analysis/atlas/candidates.ts';
import { proposeAtlas } from '../../analysis/atlas/pages.ts';
import { type AtlasSavings, atlasSavings } from '../../analysis/atlas/savings.ts';
import { atlasSheets } from '../../analysis/atlas/sheets.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { counted, formatBytes, formatCount } from '../../analysis/wording.ts';
import type { Inspection } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/texture.ts';
import { TextureLink } from '../widgets/links.tsx';
import { ExportButton } from './atlas-export.tsx';
import { PagePreviews } from './atlas-pages.tsx';

export interface SectionProps {
  inspection: Inspection;
  options: AtlasOptions;
}

/** The links are made only while it is open: there can be a thousand. */
function TextureList({ title, textures }: { title: string; textures: Texture[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      <ul class="atlas-textures">
        {isOpen &&
          textures.map((texture) => (
            <li key={texture.index}>
              <TextureLink texture={texture} text={textureName(texture)} />{' '}
              <span class="subtle">{texture.width > 0 && `${texture.width} × ${texture.height}`}</span>
            </li>
          ))}
      </ul>
    </details>
  );
}

function Savings({ savings, drawCount }: { savings: AtlasSavings; drawCount: number }): JSX.Element {
  const { drawsWithout, drawsWith, binds, bindsSaved, bytesWithout, bytesWith } = savings;
  const onceBatched =
    drawsWithout < drawCount
      ? `, once the frame’s ${formatCount(drawCount)} are batched as Draws describes`
      : '';
  return (
    <dl class="atlas-savings">
      <dt>Draws saved</dt>
      <dd>
        <b>{formatCount(drawsWithout - drawsWith)}</b> a frame:{' '}
        {drawsWith < drawsWithout
          ? `${formatCount(drawsWithout)} become ${formatCount(drawsWith)}${onceBatched}`
          : 'more than their textures keeps these draws apart. Draws lists what'}
      </dd>
      <dt>Binds saved</dt>
      <dd>
        <b>{formatCount(bindsSaved)}</b> of {formatCount(binds)} a frame
        <span class="tag" title="It depends on how the engine fills its texture slots">
          inferred
        </span>
      </dd>
      <dt>Memory</dt>
      <dd>
        {bytesWithout > 0
          ? `${formatBytes(bytesWith)} instead of ${formatBytes(bytesWithout)}`
          : 'Unavailable: the size of their format is unknown'}
      </dd>
    </dl>
  );
}

export function Proposal({ inspection, options }: SectionProps): JSX.Element {
  const { pageOf, leftOut, sheets, savings } = useMemo(() => {
    const proposal = proposeAtlas(inspection, options);
    return {
      ...proposal,
      sheets: atlasSheets(proposal.pages),
      savings: atlasSavings(inspection, proposal),
    };
  }, [inspection, options]);
  const byReason = rankGroups(
    [...leftOut.keys()],
    (texture) => leftOut.get(texture)!,
    () => 1,
  );
  return (
    <section class="atlas-proposal">
      {pageOf.size === 0 ? (
        <h2>
          {leftOut.size === 0
            ? 'No textures break this frame’s batches'
            : 'No textures of this frame can share an atlas'}
        </h2>
      ) : (
        <div class="atlas-offer">
          <div>
            <h2>
              {counted(pageOf.size, 'texture')} that break batches would fit{' '}
              {counted(sheets.pages.length, 'page')}
            </h2>
            <Savings savings={savings} drawCount={inspection.frame.draws.length} />
            <ExportButton sheets={sheets} paddingPx={options.paddingPx}>
              Export atlas
            </ExportButton>
            <p class="subtle">A PNG and a JSON sheet for each page, as PixiJS and Phaser load them.</p>
            <TextureList
              title={`${counted(pageOf.size, 'texture')} in the atlas`}
              textures={[...pageOf.keys()].sort((a, b) => a.index - b.index)}
            />
          </div>
          <PagePreviews sheets={sheets} />
        </div>
      )}
      {byReason.length > 0 && (
        <div class="atlas-left-out">
          <h3>Left out</h3>
          {byReason.map(({ key, items }) => (
            <TextureList
              key={key}
              title={`${counted(items.length, 'texture')}: ${LEFT_OUT_REASONS[key]}`}
              textures={items}
            />
          ))}
        </div>
      )}
    </section>
  );
}
