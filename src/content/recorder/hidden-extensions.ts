import { REAL_VALUE } from '../page-events.ts';
import * as GL from './gl-enums.ts';

const TIMER_ENUMS = new Set([GL.TIME_ELAPSED_EXT, GL.TIMESTAMP_EXT, GL.GPU_DISJOINT_EXT]);
const STAND_IN_RENDERER = 'WebKit WebGL';
const RENDERER_ENUMS = new Set([GL.UNMASKED_VENDOR_WEBGL, GL.UNMASKED_RENDERER_WEBGL]);

/**
 * The two extensions that the recorder enables. An extension can't be disabled again, so until the page
 * asks for one, its enums are swapped for an invalid one and fail as they would have.
 */
export class HiddenExtensions {
  readonly timer: object | null = null;
  readonly renderer: string | null = null;
  readonly #rendererInfo: object | null = null;
  #isTimerHidden = false;
  #isRendererHidden = false;

  /** Pass no context where the page may already have enabled them: then nothing could be hidden rightly. */
  constructor(gl: Pick<WebGLRenderingContext, 'getExtension' | 'getParameter'> | undefined) {
    if (!gl) return;
    this.timer = (gl.getExtension('EXT_disjoint_timer_query_webgl2') ??
      gl.getExtension('EXT_disjoint_timer_query')) as object | null;
    const getParameter = gl.getParameter as (name: number, mark: string) => string | null;
    this.renderer = getParameter(GL.RENDERER, REAL_VALUE);
    // Firefox gives the real name as it is, and warns in the page's console when the extension is enabled.
    if (this.renderer === STAND_IN_RENDERER) {
      this.#rendererInfo = gl.getExtension('WEBGL_debug_renderer_info');
      this.renderer = this.#rendererInfo && getParameter(GL.UNMASKED_RENDERER_WEBGL, REAL_VALUE);
    }
    this.#isTimerHidden = this.timer !== null;
    this.#isRendererHidden = this.#rendererInfo !== null;
  }

  notePageEnabled(extension: object): void {
    if (extension === this.timer) this.#isTimerHidden = false;
    if (extension === this.#rendererInfo) this.#isRendererHidden = false;
  }

  hides(glEnum: number): boolean {
    return (
      (this.#isTimerHidden && TIMER_ENUMS.has(glEnum)) ||
      (this.#isRendererHidden && RENDERER_ENUMS.has(glEnum))
    );
  }
}
