import type { ComponentChildren, JSX } from 'preact';
import { callSites } from '../../analysis/call-site.ts';
import { drawsOf, sampledArea } from '../../analysis/textures/inspected.ts';
import { formatShare, textureName, textureSize } from '../../analysis/textures/names.ts';
import { lastUseMs, type UseRates } from '../../analysis/textures/use.ts';
import { counted, formatBytes, formatCount } from '../../analysis/wording.ts';
import { formatName } from '../../capture/formats.ts';
import type { Draw } from '../../capture/inspection.ts';
import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { formatSeconds } from '../labels.ts';
import { StackTerm } from '../overview/call-stack.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { DrawLink, Link } from '../widgets/links.tsx';
import { Sheet } from './sheet.tsx';
import { formatRate } from './texture-columns.ts';

const MAX_DRAW_LINKS = 24;

const TARGET_NAMES: Record<number, string> = {
  [TextureTarget.cube]: 'cube map',
  [TextureTarget.array]: 'array',
  [TextureTarget.volume]: '3D',
  [TextureTarget.renderbuffer]: 'renderbuffer',
};
const SOURCE_NAMES: Record<string, string> = {
  data: 'An array of pixels',
  canvas: 'A canvas',
  video: 'A video',
  image: 'An image that is one part of it',
  bitmap: 'An ImageBitmap. Its URL is unavailable: it was made in a worker, or not from one whole file.',
};
const SAMPLING_NAMES: Record<number, string> = {
  0x2600: 'nearest',
  0x2601: 'linear',
  0x2700: 'nearest with mipmaps',
  0x2701: 'linear with mipmaps',
  0x2702: 'nearest with blended mipmaps',
  0x2703: 'trilinear',
  0x2901: 'set to repeat',
  0x812f: 'clamped',
  0x8370: 'mirrored',
};

/** A row of a description list; nothing where there is nothing to say. */
function Fact({ term, children }: { term: string; children: ComponentChildren }): JSX.Element | null {
  if (!children) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd data-fact={term}>{children}</dd>
    </>
  );
}

function DrawLinks({ draws }: { draws: readonly Draw[] }): JSX.Element {
  return (
    <>
      {counted(draws.length, 'draw')}:
      {draws.slice(0, MAX_DRAW_LINKS).map(({ drawIndex }) => (
        <span key={drawIndex}>
          {' '}
          <DrawLink drawIndex={drawIndex} text={`#${drawIndex + 1}`} />
        </span>
      ))}
      {draws.length > MAX_DRAW_LINKS && ` and ${formatCount(draws.length - MAX_DRAW_LINKS)} more`}
    </>
  );
}

function sizeText(texture: Texture): string {
  const { width, levels, samples, isPreexisting } = texture;
  if (width === 0)
    return isPreexisting ? 'Unavailable: it was filled before recording began.' : 'It has no pixels yet.';
  const parts = [
    `${textureSize(texture)} ${formatName(texture)}`,
    levels > 1 && `${levels} mipmap levels`,
    samples > 0 && counted(samples, 'sample'),
  ];
  return parts.filter(Boolean).join(', ');
}

function lifeText({ isPreexisting, createdAtMs, deletedAtMs, isCollected, context }: Texture): string {
  const made = isPreexisting ? 'Made before recording began' : `Made at ${formatSeconds(createdAtMs)}`;
  if (deletedAtMs === undefined) return made;
  const end = context.lostAtMs.includes(deletedAtMs)
    ? 'lost with its context'
    : isCollected
      ? 'never deleted, but freed by the garbage collector'
      : 'deleted';
  return `${made}; ${end} at ${formatSeconds(deletedAtMs)}`;
}

function usageText(texture: Texture, rates: UseRates): string {
  const lastMs = lastUseMs(texture);
  const last =
    lastMs === null ? 'Never bound during a draw' : `Last bound during a draw at ${formatSeconds(lastMs)}`;
  const [binds, uploads] = [rates.bindsPerFrame(texture), rates.uploadsPerSecond(texture)].map(formatRate);
  return `${last}. Binds a frame: ${binds}. Uploads a second: ${uploads}.`;
}

function Facts({ texture, rates }: { texture: Texture; rates: UseRates }): JSX.Element {
  const panel = usePanel();
  const scope = useScope();
  const inspection = scope.inspection.value;
  const { reading = [], writing = [] } = inspection ? drawsOf(inspection, texture) : {};
  const { bytes, width, url, source, picture, sampling } = texture;
  const isSampleable = texture.target !== TextureTarget.renderbuffer;
  const sampled = sampledArea(texture);
  const [magnify, minify, across, down] = sampling.map((value) => SAMPLING_NAMES[value] ?? 'unknown');
  return (
    <dl class="facts">
      <Fact term="Size">{sizeText(texture)}</Fact>
      <Fact term="Memory">
        {width > 0 && (bytes === null ? 'Unavailable: its format is not a known one.' : formatBytes(bytes))}
      </Fact>
      <Fact term="From">{url || (Object.hasOwn(SOURCE_NAMES, source) && SOURCE_NAMES[source])}</Fact>
      <Fact term="Filled">
        {typeof picture?.filled === 'number' && `${formatShare(picture.filled)} is not fully transparent`}
      </Fact>
      <Fact term="Sampled">
        {inspection &&
          isSampleable &&
          (sampled.share === null
            ? `Unavailable. ${sampled.reason}`
            : `${formatShare(sampled.share)} is read in the inspected frame`)}
      </Fact>
      <Fact term="Read by">{reading.length > 0 && <DrawLinks draws={reading} />}</Fact>
      <Fact term="Drawn by">{writing.length > 0 && <DrawLinks draws={writing} />}</Fact>
      <Fact term="Use">
        {isSampleable && (
          <>
            {usageText(texture, rates)}{' '}
            <Link
              onFollow={() => panel.showView('overview', () => scope.showInLog({ on: 'texture', texture }))}
            >
              Show in the log
            </Link>
          </>
        )}
      </Fact>
      <Fact term="Filtering">
        {isSampleable &&
          magnify &&
          !texture.isPreexisting &&
          `Enlarged ${magnify}, shrunk ${minify}; ${across === down ? across : `${across} across, ${down} down`}`}
      </Fact>
      <Fact term="Life">{lifeText(texture)}</Fact>
      <StackTerm sites={callSites(texture.stack)} />
    </dl>
  );
}

export function TextureDetails({ texture, rates }: { texture: Texture; rates: UseRates }): JSX.Element {
  const { picture, noPictureReason, isDeleted, isRenderTarget, isCompressed, target } = texture;
  const { isLive } = usePanel().session;
  const tags = [
    TARGET_NAMES[target],
    isRenderTarget && target !== TextureTarget.renderbuffer && 'render target',
    isCompressed && 'compressed',
    isDeleted && 'freed',
  ];
  return (
    <section class="split-details">
      <ErrorBoundary key={texture.id}>
        <div class="scroller texture-details" role="group" aria-label="About the texture" tabIndex={0}>
          <h3>
            {textureName(texture)}
            {tags.map(
              (tag) =>
                tag && (
                  <span key={tag} class="tag">
                    {tag}
                  </span>
                ),
            )}
          </h3>
          {picture ? (
            <Sheet texture={texture} picture={picture} />
          ) : (
            !isDeleted && (
              <p class="subtle">
                {noPictureReason
                  ? `No picture. ${noPictureReason}`
                  : isLive
                    ? 'Inspect a frame to see its picture, how much of it is used, and by which draws.'
                    : 'No picture: no inspection in this capture read it.'}
              </p>
            )
          )}
          <Facts texture={texture} rates={rates} />
        </div>
      </ErrorBoundary>
    </section>
  );
}
