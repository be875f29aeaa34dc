/** What two draws must have in common to become one. */
import type { Draw, Geometry, TextureBinding } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/model.ts';
import { isMap, writerOf } from '../engines.ts';
import { memoized, numbering } from './memo.ts';
import type { TextureSlots } from './texture-slots.ts';

const DIVISOR_AT = 5;

export interface JoinRule {
  keyOf(draw: Draw): number | string;
  /** For a sprite batcher's draw: what it needs in its slots, and how many there are. */
  slotsOf(draw: Draw): { textures: readonly string[]; capacity: number } | undefined;
}

export function isInstanced({ instances, geometry }: Draw): boolean {
  return instances > 1 || geometry.layout.some((attribute) => attribute[DIVISOR_AT]);
}

/** A map's user can make layers into one, but not tiles. A tile is known by where it is projected. */
function tileOf({ program, blocks, uniformNames, values }: Draw): unknown {
  const link = program?.links[0];
  if (!link || !isMap(writerOf(link))) return undefined;
  return (
    blocks.find(({ name }) => name.startsWith('Projection')) ??
    values[uniformNames.findIndex((name) => /^u_(projection_)?matrix$/.test(name))]
  );
}

export class JoinKeys {
  readonly #slots: TextureSlots;
  readonly #idOf = numbering();
  readonly #meshIdOf = memoized(({ layout, buffers, indexes }: Geometry) =>
    [...buffers.filter((_, at) => !layout[at]?.[DIVISOR_AT]), indexes].map(this.#idOf).join(),
  );
  /** By `drawIndex`. */
  readonly #shapes: number[] = [];
  readonly #materials: number[] = [];

  constructor(draws: readonly Draw[], slots: TextureSlots) {
    this.#slots = slots;
    const idOf = this.#idOf;
    for (const draw of draws) {
      const { program, state, geometry, mode, indexType, first, count, drawIndex } = draw;
      const before = draws[drawIndex - 1];
      const isSameShape = before?.geometry === geometry && before.first === first && before.count === count;
      const shape = isSameShape
        ? this.#shapes.at(-1)!
        : idOf(`${this.#meshIdOf(geometry)} ${first} ${count}`);
      this.#shapes.push(shape);
      // Instanced draws of different meshes could join only by copying each mesh for every instance.
      const mesh = isInstanced(draw) ? shape : '';
      const shader = idOf(program ? slots.batcherOf(program) : draw);
      this.#materials.push(
        idOf(
          `${shader}/${idOf(state)}/${idOf(geometry.layout)}/${mode}/${indexType}/${mesh}/${idOf(tileOf(draw))}`,
        ),
      );
    }
  }

  /** The same for draws of the same vertices, whatever their instances. */
  shapeOf({ drawIndex }: Draw): number {
    return this.#shapes[drawIndex]!;
  }

  /** Textures on one of `pages` count as the same texture. */
  rule({ needsSameShape = false, pages = new Map() as ReadonlyMap<Texture, number> }): JoinRule {
    const [slots, idOf] = [this.#slots, this.#idOf];
    const nameOf = ({ texture, sampling }: TextureBinding): string => {
      const page = texture && pages.get(texture);
      return page === undefined ? `${idOf(texture)}:${idOf(sampling)}` : `page ${page}:${sampling[0]}`;
    };
    const texturesIdOf = memoized((bindings: Draw['textures']) => idOf(bindings.map(nameOf).join()));
    const slotNamesOf = memoized((bindings: Draw['textures']) => [
      ...new Set(slots.usedIn(bindings).map(nameOf)),
    ]);
    return {
      keyOf: (draw) => {
        const textures = slots.capacityOf(draw) > 0 ? '' : texturesIdOf(draw.textures);
        return `${this.#materials[draw.drawIndex]} ${textures} ${needsSameShape ? this.shapeOf(draw) : ''}`;
      },
      slotsOf: (draw) => {
        const capacity = slots.capacityOf(draw);
        return capacity > 0 ? { textures: slotNamesOf(draw.textures), capacity } : undefined;
      },
    };
  }
}
