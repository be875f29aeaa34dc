import * as GL from './enums.ts';
import type { Gl, Methods } from './own-gl.ts';

/** Changes the page's GL state for a while. Each piece is read just before it is first changed. */
export class BorrowedState {
  readonly #gl: Gl;
  readonly #undos = new Map<string | number, () => void>();

  constructor(gl: Gl) {
    this.#gl = gl;
  }

  /**
   * `save` reads a piece of state, and returns what puts it back. A number names a capability, or else
   * an attribute in WebGL 1 and a uniform block binding in WebGL 2.
   */
  keep(piece: string | number, save: () => () => void): void {
    if (!this.#undos.has(piece)) this.#undos.set(piece, save());
  }

  /** Calls `setter(...selectors, ...values)`. `parameters` read the values that it replaces. */
  set(setter: keyof Gl, selectors: number[], parameters: number[], values: unknown[], unit = 0): void {
    const call = (args: unknown[]): unknown =>
      (this.#gl as unknown as Methods)[setter]!(...selectors, ...args);
    this.keep([setter, selectors, unit].join(), () => {
      const saved = parameters.flatMap((name) => {
        const value: unknown = this.#gl.getParameter(name);
        return value instanceof Int32Array ? [...value] : value;
      });
      return () => {
        if (unit) this.#gl.activeTexture(unit);
        call(saved);
      };
    });
    call(values);
  }

  enable(capability: number, isEnabled: unknown): void {
    const gl = this.#gl;
    const set = (isOn: unknown): void => (isOn ? gl.enable(capability) : gl.disable(capability));
    this.keep(capability, () => set.bind(null, gl.isEnabled(capability)));
    set(isEnabled);
  }

  /** Leaves that unit active. */
  bindTexture(unit: number, target: number, binding: number, texture: WebGLTexture): void {
    this.set('activeTexture', [], [GL.ACTIVE_TEXTURE], [GL.TEXTURE0 + unit]);
    this.set('bindTexture', [target], [binding], [texture], GL.TEXTURE0 + unit);
  }

  /** Last changed, first put back: a binding is restored only after the state that was reached through it. */
  giveBack(): void {
    for (const undo of [...this.#undos.values()].reverse()) undo();
    this.#undos.clear();
  }
}
