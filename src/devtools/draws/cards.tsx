import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { callSite } from '../../analysis/call-site.ts';
import { formatCount } from '../../analysis/wording.ts';
import type { Draw } from '../../capture/inspection.ts';
import type { Program, Texture } from '../../capture/model.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { DrawLink, ProgramLink, SiteLink, TextureLink } from '../widgets/links.tsx';
import { WithCode } from '../widgets/with-code.tsx';
import { DrawActions } from './draw-actions.tsx';

const CARDS_AT_ONCE = 20;
const MAX_TEXTURES_LINKED = 6;

export interface Card {
  title: string;
  /** Left out where there is no figure. */
  saved?: number;
  warning?: string;
  detail: string;
  fix?: string;
  draws: readonly Draw[];
  programs?: readonly Program[];
  textures?: readonly Texture[];
}

function CardView({ card }: { card: Card }): JSX.Element {
  const { title, saved, warning, detail, fix, draws, programs = [], textures = [] } = card;
  // Source maps arrive after the stack does.
  void useScope().capture;
  const site = callSite(draws[0]!.stack);
  const moreTextures = textures.length - MAX_TEXTURES_LINKED;
  return (
    <article class="draws-card">
      <header>
        <h3>{title}</h3>
        {warning && <span class="tag warning">{warning}</span>}
        {saved !== undefined && <span class="tag saved">saves {formatCount(saved)}</span>}
        <DrawActions name={title} draws={draws} />
      </header>
      <dl class="facts">
        <dt>Why</dt>
        <dd>
          <WithCode text={detail} />
        </dd>
        {fix && (
          <>
            <dt>Fix</dt>
            <dd>
              <WithCode text={fix} />
            </dd>
          </>
        )}
        <dt>Where</dt>
        <dd class="link-list">
          <span>
            From <DrawLink drawIndex={draws[0]!.drawIndex} />
          </span>
          {site && <SiteLink site={site} />}
          {programs.map((program) => (
            <ProgramLink key={program} program={program} />
          ))}
          {textures.slice(0, MAX_TEXTURES_LINKED).map((texture) => (
            <TextureLink key={texture} texture={texture} />
          ))}
          {moreTextures > 0 && <span class="subtle">and {formatCount(moreTextures)} more</span>}
        </dd>
      </dl>
    </article>
  );
}

interface CardsProps<Item> {
  id: string;
  title?: string;
  items: readonly Item[];
  cardOf: (item: Item) => Card;
  /** Stands under the title. With neither this nor items, there is no section. */
  children?: ComponentChildren;
}

export function Cards<Item>({ id, title, items, cardOf, children }: CardsProps<Item>): JSX.Element | null {
  const [limit, setLimit] = useState(CARDS_AT_ONCE);
  if (items.length === 0 && !children) return null;
  return (
    <section data-section={id}>
      {title && <h2 class="draws-section">{title}</h2>}
      {children && <p class="note">{children}</p>}
      {items.slice(0, limit).map((item) => (
        <CardView key={item} card={cardOf(item)} />
      ))}
      {items.length > limit && (
        <p class="note">
          <ToolButton title="Show the next ones" onClick={() => setLimit(limit + CARDS_AT_ONCE)}>
            Show more ({formatCount(items.length - limit)} left)
          </ToolButton>
        </p>
      )}
    </section>
  );
}
