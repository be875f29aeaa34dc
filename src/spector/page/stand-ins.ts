import type { Resources } from '../../content/recorder/resources.ts';

const OBJECT_TAG =
  /^\[object WebGL(?:Buffer|Framebuffer|Program|Query|Renderbuffer|Sampler|Shader|Sync|Texture|TransformFeedback|UniformLocation|VertexArrayObject)(?:OES)?\]$/;

/** An app's own names for its objects. They may hold anything, and have to survive as JSON. */
function metadataOf(real: object): unknown {
  try {
    return JSON.parse(JSON.stringify(Reflect.get(real, '__SPECTOR_Metadata') ?? null)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Spector.js writes its tags on every WebGL object that it meets, so it meets these instead of the page's. */
export class StandIns {
  readonly #resources: Resources;
  readonly #standIns = new Map<object, object>();
  readonly #reals = new Map<unknown, object>();

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  /** Any other value is returned as it is. */
  readonly of = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(this.of);
    if (!OBJECT_TAG.test(Object.prototype.toString.call(value))) return value;
    return this.#standIns.get(value) ?? this.#add(value);
  };

  readonly realOf = (value: unknown): unknown => this.#reals.get(value) ?? value;

  #add(real: object): object {
    const standIn = Object.assign(Object.create(Object.getPrototypeOf(real) as object) as object, {
      __SPECTOR_Metadata: metadataOf(real),
      __SPECTOR_Object_CustomData: real instanceof WebGLTexture ? this.#describe(real) : undefined,
    });
    this.#standIns.set(real, standIn);
    this.#reals.set(standIn, real);
    return standIn;
  }

  /** What Spector.js would have noted, had it seen the upload. Without it, it shows no size and no picture. */
  #describe(texture: WebGLTexture): object | undefined {
    const { format, type, width, height, depth } = this.#resources.texture(texture)!.shape;
    if (width === 0) return undefined;
    return { internalFormat: format, type: type || undefined, width, height, depth, length: 0 };
  }
}
