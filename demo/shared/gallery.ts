import { HITCH_SCENES, type HitchSceneId, type SceneId, SCENES } from '../scenes.ts';
import './gallery.css';

/** Small, so that a software renderer holds 60 fps and the fault is the only long frame. */
export const CANVAS_WIDTH_PX = 480;
export const CANVAS_HEIGHT_PX = 300;
export const BACKGROUND_COLOR = 0x10142a;

export const isFixed = new URLSearchParams(location.search).get('fix') === '1';

export interface Gallery {
  canvas: HTMLCanvasElement;
  addButton: (label: string, onClick: () => void) => HTMLButtonElement;
  showLongestFrame: (durationMs: number, isHitch: boolean) => void;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

function sceneLinks(currentId: SceneId): HTMLElement {
  const root = document.documentElement.dataset['galleryRoot'] ?? '../';
  const links = Object.entries(SCENES).map(([id, { title }]) =>
    element('a', { href: `${root}${id}/index.html`, ariaCurrent: id === currentId ? 'page' : null }, title),
  );
  return element('nav', { ariaLabel: 'Scenes' }, ...links);
}

/** Reloads, because every fix is something done while loading. */
function fixSwitch(description: string): HTMLElement {
  const input = element('input', { type: 'checkbox', role: 'switch', checked: isFixed, autocomplete: 'off' });
  input.addEventListener('change', () => {
    const url = new URL(location.href);
    if (isFixed) url.searchParams.delete('fix');
    else url.searchParams.set('fix', '1');
    location.replace(url);
  });
  const text = element('span', {}, element('strong', {}, isFixed ? 'Fix is on' : 'Fix is off'), description);
  return element('label', { className: 'fix' }, input, text);
}

/** Builds the page around a scene. */
export function mountPage(id: SceneId, switches: HTMLElement[]): Gallery {
  const { title, engine, fault } = SCENES[id];
  const canvas = element('canvas', {
    width: CANVAS_WIDTH_PX,
    height: CANVAS_HEIGHT_PX,
    role: 'img',
    ariaLabel: `${title} scene`,
  });
  const longestFrame = element('output', {}, '…');
  const actions = element('div', { className: 'actions' });
  const addButton: Gallery['addButton'] = (label, onclick) =>
    actions.appendChild(element('button', { onclick }, label));
  addButton('Replay', () => location.reload());

  document.title = `${title} · Hitchscope demo`;
  document.body.append(
    element(
      'header',
      {},
      element('h1', {}, 'Hitchscope demo'),
      element('p', {}, 'Each scene has one fault. The Hitchscope panel in DevTools says which.'),
    ),
    sceneLinks(id),
    element(
      'main',
      {},
      canvas,
      element(
        'section',
        {},
        element('h2', {}, title, ' ', element('small', {}, engine)),
        element('p', {}, fault),
        ...switches,
        element('p', { className: 'meter' }, 'Longest frame since loading', longestFrame),
        actions,
      ),
    ),
  );

  return {
    canvas,
    addButton,
    showLongestFrame(durationMs, isHitch) {
      longestFrame.value = `${Math.round(durationMs)} ms`;
      longestFrame.classList.toggle('hitch', isHitch);
    },
  };
}

/** Builds the page around a scene that has one fix. */
export function mountGallery(id: HitchSceneId): Gallery {
  return mountPage(id, [fixSwitch(HITCH_SCENES[id].fix)]);
}
