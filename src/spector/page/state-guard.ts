import type { OwnGl } from '../../content/inspector/own-gl.ts';

/** WebGL keeps one flag for each kind of error. */
const MAX_ERROR_FLAGS = 6;

/**
 * Spector.js reads state back after the page's calls. In doing so it clears the page's errors, causes some of
 * its own, and doesn't put every binding back. This undoes all three.
 */
export class StateGuard {
  readonly #gl: OwnGl;
  readonly #pageErrors = new Set<number>();
  #restores: (() => void)[] | undefined;

  constructor(gl: OwnGl) {
    this.#gl = gl;
  }

  /** Before each call of Spector.js's own. Most of the page's calls are followed by none, and cost nothing. */
  save(): void {
    if (this.#restores) return;
    for (const error of this.#takeErrors()) this.#pageErrors.add(error);
    this.#restores = 'fenceSync' in (this.#gl as object) ? this.#saveWebGl2() : [];
  }

  restore(): void {
    if (!this.#restores) return;
    for (const restore of this.#restores) restore();
    this.#restores = undefined;
    this.#takeErrors();
  }

  /** For the page's `getError`. */
  takePageError(): number | undefined {
    const [error] = this.#pageErrors;
    this.#pageErrors.delete(error!);
    return error;
  }

  /** Raises the errors that the page has yet to ask for, with calls that fail and so change nothing. */
  raisePageErrors(): void {
    const gl = this.#gl;
    if (this.#pageErrors.has(gl.INVALID_ENUM)) gl.cullFace(gl.NONE);
    if (this.#pageErrors.has(gl.INVALID_VALUE)) gl.scissor(0, 0, -1, -1);
    if (this.#pageErrors.has(gl.INVALID_OPERATION)) gl.blendFunc(gl.CONSTANT_COLOR, gl.CONSTANT_ALPHA);
    this.#pageErrors.clear();
  }

  #takeErrors(): number[] {
    const errors: number[] = [];
    for (let error; errors.length < MAX_ERROR_FLAGS && (error = this.#gl.getError());) errors.push(error);
    return errors;
  }

  #saveWebGl2(): (() => void)[] {
    const gl = this.#gl;
    const readFramebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const uniformBuffer = gl.getParameter(gl.UNIFORM_BUFFER_BINDING) as WebGLBuffer | null;
    return [
      () => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, readFramebuffer),
      () => gl.bindBuffer(gl.UNIFORM_BUFFER, uniformBuffer),
    ];
  }
}
