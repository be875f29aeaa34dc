/**
 * Caps anisotropic filtering. WebGL can't list a context's textures, so one that is older than the cap is
 * found when it is next bound, or at the next draw if it is bound already.
 */
import type { Gl } from '../recorder/context.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { apiOf, beforeCalls, GL_DRAWS, glPrototypes, interceptGl } from './gl-hooks.ts';
import { WeakList } from './weak-list.ts';

const EXTENSION = 'EXT_texture_filter_anisotropic';
const ANISOTROPY = 0x84fe;
const SAMPLER = 0;
/** By target: 2D and cube map, then WebGL 2's 3D, array and sampler. */
const BINDINGS = new Map([
  [0x0de1, 0x8069],
  [0x8513, 0x8514],
  [0x806f, 0x806a],
  [0x8c1a, 0x8c1d],
  [SAMPLER, 0x8919],
]);
const WEBGL1_TARGET_COUNT = 2;
const OWN_METHODS = [
  'activeTexture',
  'bindTexture',
  'getExtension',
  'getParameter',
  'getSamplerParameter',
  'getTexParameter',
  'isSampler',
  'isTexture',
  'samplerParameterf',
  'texParameterf',
] as const;

type OwnGl = Pick<WebGL2RenderingContext, (typeof OWN_METHODS)[number]>;

/** A texture or sampler whose page asked for more than 1. */
interface Filtered {
  gl: Gl;
  target: number;
  wanted: number;
}

export class AnisotropyCap {
  readonly #patcher: Patcher;
  readonly #mayHaveEnabled: (gl: Gl, extension: string) => boolean;
  readonly #ownByContext = new WeakMap<Gl, OwnGl>();
  /** By each context that has been swept: may its older textures be anisotropic? */
  readonly #swept = new WeakMap<Gl, boolean>();
  readonly #known = new WeakSet<object>();
  readonly #filtered = new WeakMap<object, Filtered>();
  readonly #filteredList = new WeakList<object>();
  #cap = Infinity;

  constructor(patcher: Patcher, mayHaveEnabled: (gl: Gl, extension: string) => boolean) {
    this.#patcher = patcher;
    this.#mayHaveEnabled = mayHaveEnabled;
    interceptGl(patcher, 'createTexture createSampler', (call) => {
      const created = call() as object | null;
      if (created) this.#known.add(created);
      return created;
    });
    interceptGl(
      patcher,
      'texParameterf texParameteri samplerParameterf samplerParameteri',
      (call, args, gl, method) => {
        const [subject, name, wanted] = args;
        if (name !== ANISOTROPY || typeof wanted !== 'number') return call(...args);
        if (method.startsWith('sampler')) this.#note(gl, SAMPLER, subject, wanted);
        else this.#note(gl, subject as number, this.#bound(gl, subject as number), wanted);
        return call(subject, name, Math.min(wanted, this.#cap));
      },
    );
    interceptGl(patcher, 'bindTexture bindSampler', (call, args, gl, method) => {
      call(...args);
      const [target, object] = args as [number, object | null];
      if (!object || this.#known.has(object) || !this.#sweep(gl)) return;
      if (method === 'bindTexture') this.#adopt(gl, target, this.#bound(gl, target));
      else if (this.#own(gl).isSampler(object)) this.#adopt(gl, SAMPLER, object);
    });
    beforeCalls(patcher, glPrototypes(), GL_DRAWS, (gl: Gl) => this.#sweep(gl));
  }

  set(cap = Infinity): void {
    if (cap === this.#cap) return;
    this.#cap = cap;
    for (const object of this.#filteredList.items()) this.#apply(object);
  }

  #own(gl: Gl): OwnGl {
    const own =
      this.#ownByContext.get(gl) ?? this.#patcher.unwrapped(gl as WebGL2RenderingContext, OWN_METHODS);
    this.#ownByContext.set(gl, own);
    return own;
  }

  #bound(gl: Gl, target: number): object | null {
    const binding = BINDINGS.get(target);
    return binding === undefined ? null : (this.#own(gl).getParameter(binding) as object | null);
  }

  #note(gl: Gl, target: number, object: unknown, wanted: number): void {
    if (typeof object !== 'object' || !object) return;
    this.#known.add(object);
    if (!(wanted > 1)) return void this.#filtered.delete(object);
    this.#filtered.set(object, { gl, target, wanted });
    this.#filteredList.add(object);
  }

  /** A texture must be bound to `target`. */
  #adopt(gl: Gl, target: number, object: object | null): void {
    if (!object || this.#known.has(object)) return;
    const own = this.#own(gl);
    const wanted: unknown =
      target === SAMPLER
        ? own.getSamplerParameter(object, ANISOTROPY)
        : own.getTexParameter(target, ANISOTROPY);
    this.#note(gl, target, object, Number(wanted));
    this.#apply(object);
  }

  #sweep(gl: Gl): boolean {
    const answer = this.#swept.get(gl);
    if (answer !== undefined) return answer;
    const own = this.#own(gl);
    const isEnabled = this.#mayHaveEnabled(gl, EXTENSION) && own.getExtension(EXTENSION) !== null;
    this.#swept.set(gl, isEnabled);
    if (!isEnabled) return false;
    const targets = [...BINDINGS.keys()].slice(0, apiOf(gl) === 'webgl' ? WEBGL1_TARGET_COUNT : undefined);
    const activeUnit = own.getParameter(gl.ACTIVE_TEXTURE) as number;
    const unitCount = own.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number;
    for (let unit = 0; unit < unitCount; unit++) {
      own.activeTexture(gl.TEXTURE0 + unit);
      for (const target of targets) this.#adopt(gl, target, this.#bound(gl, target));
    }
    own.activeTexture(activeUnit);
    return true;
  }

  #apply(object: object): void {
    const filtered = this.#filtered.get(object);
    if (!filtered) return;
    const { gl, target, wanted } = filtered;
    const own = this.#own(gl);
    const value = Math.min(wanted, this.#cap);
    if (target === SAMPLER)
      return void (own.isSampler(object) && own.samplerParameterf(object, ANISOTROPY, value));
    if (!own.isTexture(object)) return;
    const bound = this.#bound(gl, target);
    own.bindTexture(target, object);
    own.texParameterf(target, ANISOTROPY, value);
    own.bindTexture(target, bound);
  }
}
