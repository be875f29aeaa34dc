import { isCompressedFormat } from './formats.ts';
import type { Context, Stack } from './model.ts';
import type { EventOf } from './schema.ts';
import { type Texture, TextureTarget } from './texture.ts';
import type { ToCaptureClock } from './timeline.ts';

export interface TextureLists {
  textures: Texture[];
  renderbuffers: Texture[];
}

/** Reads what one document's records say of its textures, renderbuffers and memory. */
export class TextureReader {
  readonly #lists: TextureLists;
  readonly #toCaptureClock: ToCaptureClock;
  readonly #textures = new Map<number, Texture>();
  readonly #counts = { textures: 0, renderbuffers: 0 };

  constructor(lists: TextureLists, toCaptureClock: ToCaptureClock) {
    this.#lists = lists;
    this.#toCaptureClock = toCaptureClock;
  }

  known(id: number): Texture | undefined {
    return this.#textures.get(id);
  }

  /** One whose facts a gap swallowed is made at its first mention. */
  texture(id: number, context: Context, target = 0): Texture {
    let texture = this.#textures.get(id);
    if (texture) return texture;
    const kind = target === TextureTarget.renderbuffer ? 'renderbuffers' : 'textures';
    const list = this.#lists[kind];
    texture = {
      index: list.length,
      number: ++this.#counts[kind],
      id,
      context,
      target: 0,
      width: 0,
      height: 0,
      layers: 1,
      levels: 1,
      samples: 0,
      format: 0,
      texelType: 0,
      isCompressed: false,
      bytes: 0,
      sampling: [],
      name: '',
      url: '',
      source: '',
      isRenderTarget: false,
      isPreexisting: false,
      createdAtMs: context.atMs,
      stack: undefined,
      isDeleted: false,
      isCollected: false,
      binds: 0,
      lastDraw: 0,
      tallies: [],
    };
    this.#textures.set(id, texture);
    list.push(texture);
    context.textures.push(texture);
    return texture;
  }

  /** Ahead of the batch's other events, which may mention it or lose its context. */
  announce({ id, target, createdAtMs }: EventOf<'texture'>, context: Context): void {
    const texture = this.texture(id, context, target);
    if (createdAtMs !== undefined) texture.createdAtMs = this.#toCaptureClock(createdAtMs);
  }

  addFacts(event: EventOf<'texture'>, context: Context, stack: Stack | undefined): void {
    const {
      type: _type,
      contextId: _context,
      stackId: _stack,
      createdAtMs: _atMs,
      deletedAtMs,
      ...facts
    } = event;
    const texture = this.texture(event.id, context);
    const { isDeleted: wasDeleted, isCollected: wasCollected } = texture;
    const given = Object.entries(facts).filter(([, value]) => value !== undefined);
    Object.assign(texture, Object.fromEntries(given), { stack });
    texture.isCollected &&= !wasDeleted || wasCollected;
    texture.isCompressed = isCompressedFormat(texture.format);
    if (deletedAtMs !== undefined) texture.deletedAtMs ??= this.#toCaptureClock(deletedAtMs);
    texture.isDeleted ||= wasDeleted || context.isLost;
  }

  addPicture(
    { textureId, picture, reason }: EventOf<'texturePicture'>,
    context: Context,
    atMs: number,
  ): void {
    const texture = this.texture(textureId, context);
    if (picture) texture.picture = { ...picture, atMs };
    texture.noPictureReason = picture ? undefined : reason;
  }

  addResources(report: EventOf<'resources'>['contexts'][number], context: Context): void {
    const { memory, draws, uses } = report;
    const atMs = this.#toCaptureClock(report.atMs);
    if (memory && !context.isLost) {
      const [textureBytes, targetBytes, bufferBytes] = memory;
      context.memory.push({ atMs, textureBytes, targetBytes, bufferBytes });
    }
    if (!uses) return;
    const { ids, counts } = context.textureBinds;
    context.textureUses.push({ atMs, endRow: ids.length + uses.length / 3 });
    for (let row = 0; row < uses.length; row += 3) {
      ids.push(uses[row]!);
      counts.push(uses[row + 1]!);
      const texture = this.#textures.get(uses[row]!);
      if (!texture) continue;
      texture.binds += uses[row + 1]!;
      if (uses[row + 2]! >= 0) texture.lastDraw = draws - uses[row + 2]!;
    }
  }

  noteLoss(context: Context, atMs: number): void {
    context.lostAtMs.push(atMs);
    context.memory.push({ atMs, textureBytes: 0, targetBytes: 0, bufferBytes: 0 });
    for (const texture of context.textures) {
      if (!texture.isDeleted && texture.createdAtMs <= atMs)
        Object.assign(texture, { isDeleted: true, deletedAtMs: atMs });
    }
  }
}
