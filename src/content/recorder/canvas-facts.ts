/** Globals that engines leave behind. Which engine they add up to is for analysis to say. */
const ENGINE_GLOBALS = ['PIXI', 'Phaser', 'createUnityInstance', 'Godot', 'maplibregl'];
const MAX_NAME_CHARS = 100;

export function describeCanvas(canvas: HTMLCanvasElement | OffscreenCanvas): {
  elementId: string;
  engineHints: string[];
} {
  const attribute = (name: string): string =>
    'getAttribute' in canvas ? (canvas.getAttribute(name) ?? '').slice(0, MAX_NAME_CHARS) : '';
  // `hasOwn` runs no getter of the page's, and skips elements that merely have such an id.
  const globals = ENGINE_GLOBALS.filter((name) => Object.hasOwn(globalThis, name));
  return { elementId: attribute('id'), engineHints: [attribute('data-engine'), ...globals].filter(Boolean) };
}
