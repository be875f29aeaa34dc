import type { ComponentChildren, JSX } from 'preact';
import type { CallSite } from '../../analysis/call-site.ts';
import type { Program, Texture } from '../../capture/model.ts';
import { drawName } from '../../analysis/batching/words.ts';
import { programLabel, textureLabel } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { onKeys } from './keys.ts';

interface LinkProps {
  title?: string;
  class?: string;
  onFollow: () => void;
  children: ComponentChildren;
}

/** Not a button, which can't wrap within a sentence. */
export function Link({ title, class: extraClass = '', onFollow, children }: LinkProps): JSX.Element {
  const onClick = (event: MouseEvent): void => {
    event.stopPropagation();
    onFollow();
  };
  return (
    <span
      class={`link ${extraClass}`}
      role="link"
      tabIndex={0}
      title={title}
      onClick={onClick}
      onKeyDown={onKeys({ Enter: onFollow })}
    >
      {children}
    </span>
  );
}

export function SiteLink({ site }: { site: CallSite }): JSX.Element {
  const { session } = usePanel();
  const { url, line } = site.original ?? site.generated;
  if (!session.isLive) {
    return (
      <span class="site" title={`${url}:${line}`}>
        {site.label}
      </span>
    );
  }
  return (
    <Link class="site" title={`Show this line of ${url}`} onFollow={() => session.openInSources(site)}>
      {site.label}
    </Link>
  );
}

export function ProgramLink({ program, text }: { program: Program; text?: string }): JSX.Element {
  const panel = usePanel();
  return (
    <Link class="subject" title="Show this program in Shaders" onFollow={() => panel.showProgram(program)}>
      {text ?? programLabel(program)}
    </Link>
  );
}

export function TextureLink({ texture, text }: { texture: Texture; text?: string }): JSX.Element {
  const panel = usePanel();
  return (
    <Link class="subject" title="Show this texture in Textures" onFollow={() => panel.showTexture(texture)}>
      {text ?? textureLabel(texture)}
    </Link>
  );
}

/** A draw of the latest inspected frame. */
export function DrawLink({ drawIndex, text }: { drawIndex: number; text?: string }): JSX.Element {
  const panel = usePanel();
  const { context } = useScope();
  return (
    <Link title="Show this draw in Draws" onFollow={() => panel.showDraw(context, drawIndex)}>
      {text ?? drawName({ drawIndex })}
    </Link>
  );
}
