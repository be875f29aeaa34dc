/** What the rules about textures share. */
import { type Engine, engineOf } from '../analysis/engines.ts';
import type { Context, Texture } from '../capture/model.ts';
import { TextureTarget } from '../capture/texture.ts';
import type { FindingEvidence, Severity } from './finding.ts';

/** Less is not worth anyone's time, and covers engines' placeholders and look-up tables. */
export const NOTABLE_BYTES = 1e6;
/** A fair part of what a phone gives one page. */
const SEVERE_BYTES = 32e6;

const REMEDIES = {
  undrawn: {
    three:
      'Call `renderer.initTexture` only for what this scene shows, and `texture.dispose()` for the rest.',
    babylon:
      'A `Texture` is uploaded as soon as it has loaded, so create it only for the scene that shows it.',
    playcanvas:
      'Turn off `preload` for these assets, and call `app.assets.load(asset)` for the scene that shows them.',
    pixi: 'Give `renderer.prepare.upload` only what this scene shows, and `Assets.unload` the rest.',
    phaser:
      'Every loaded image is uploaded at once, so load each in the `preload` of the scene that shows it.',
    raw: 'Upload each with the scene that shows it, or leave it out.',
  },
  duplicate: {
    three:
      'Load each file once and share the `Texture`. `texture.clone()` shares the upload too, as long as its filters, wrapping and `flipY` stay the same.',
    babylon: 'Load each file once and share the `Texture` between materials.',
    playcanvas: 'Make one asset for each file, and share its `resource`.',
    pixi: 'Get each file from `Assets.load` under one URL, and make variations with `new Texture({ source, frame })`.',
    phaser: 'Load each file under one key, and add frames to that texture for variations.',
    raw: 'Keep textures in a map by URL, and upload each image once.',
  },
  dispose: {
    three:
      'Call `dispose()` on each texture, render target and geometry that you are done with. Removing a mesh from the scene frees nothing.',
    babylon:
      'Call `mesh.dispose(false, true)`, which frees its material and textures too, and `dispose()` on textures of your own.',
    playcanvas:
      'Call `destroy()` on textures, meshes and render targets of your own, and `asset.unload()` on assets.',
    pixi: 'Call `texture.destroy(true)`, or `Assets.unload`, and `destroy()` on each `Text` and `Graphics` that you are done with.',
    phaser:
      'Call `this.textures.remove(key)`, and `destroy()` on each `Text` and `RenderTexture` that you are done with.',
    raw: 'Call `deleteTexture`, `deleteRenderbuffer` or `deleteBuffer` on what you are done with, or write into the one that you have.',
  },
} satisfies Record<string, Partial<Record<Engine, string>> & { raw: string }>;

export function textureFix(topic: keyof typeof REMEDIES, context: Context): string {
  const remedies: Partial<Record<Engine, string>> = REMEDIES[topic];
  return remedies[engineOf(context)] ?? REMEDIES[topic].raw;
}

export function memorySeverity(bytes: number): Severity {
  return bytes >= SEVERE_BYTES ? 'medium' : 'low';
}

export function textureEvidence({ index, target, stack }: Texture, text: string): FindingEvidence {
  // Renderbuffers are in a list of their own.
  const textureIndex = target === TextureTarget.renderbuffer ? undefined : index;
  return { text, textureIndex, stackIndex: stack?.index };
}
