import type { DeviceProfile } from '../../tiers/profiles.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { MediaQueries } from './media-queries.ts';
import { pageListeners } from './page-listeners.ts';
import { StyleSheets } from './style-sheets.ts';

/** The pixel ratio and the media queries, by every route that a page has to them. */
export class Display {
  readonly #queries: MediaQueries;
  readonly #sheets: StyleSheets;
  readonly #realRatio: () => number;
  readonly #lifetime = new AbortController();
  #profile: DeviceProfile | undefined;
  #cap = Infinity;

  constructor(patcher: Patcher) {
    // A page that has assigned to it has replaced the getter.
    const { get, value } = Object.getOwnPropertyDescriptor(window, 'devicePixelRatio') ?? {};
    this.#realRatio = () => Number(get ? get.call(window) : value);
    this.#queries = new MediaQueries(patcher);
    this.#sheets = new StyleSheets(patcher);
    patcher.intercept(window, 'devicePixelRatio', () => this.pixelRatio, 'get');
    patcher.intercept(
      ResizeObserverEntry.prototype,
      'devicePixelContentBoxSize',
      (call) => this.#scaled(call() as readonly ResizeObserverSize[]),
      'get',
    );
    // A zoom can take the real ratio across the cap.
    let realRatio = this.#realRatio();
    const followZoom = (): void => {
      if (realRatio === this.#realRatio()) return;
      realRatio = this.#realRatio();
      this.force(this.#profile, this.#cap)();
    };
    window.addEventListener('resize', followZoom, { capture: true, signal: this.#lifetime.signal });
  }

  get pixelRatio(): number {
    return Math.min(this.#profile?.pixelRatio ?? this.#realRatio(), this.#cap);
  }

  /** Returns what tells the page, as the browser does when a window moves to another screen. */
  force(profile: DeviceProfile | undefined, cap = Infinity): () => void {
    const ratioBefore = this.pixelRatio;
    this.#profile = profile;
    this.#cap = cap;
    const { pixelRatio } = this;
    const facts = {
      profile,
      pixelRatio: pixelRatio === this.#realRatio() ? undefined : pixelRatio,
      isReadable: this.#queries.isReadable,
    };
    this.#sheets.force(facts);
    const announceQueries = this.#queries.force(facts);
    return () => {
      if (pixelRatio !== ratioBefore) {
        window.dispatchEvent(new Event('resize'));
        pageListeners()?.observeAgain();
      }
      announceQueries();
    };
  }

  stop(): void {
    this.#lifetime.abort();
    this.#queries.stop();
    this.#sheets.stop();
  }

  #scaled(sizes: readonly ResizeObserverSize[]): readonly ResizeObserverSize[] {
    const factor = this.pixelRatio / this.#realRatio();
    if (factor === 1) return sizes;
    const scale = ({ inlineSize, blockSize }: ResizeObserverSize): ResizeObserverSize =>
      Object.create(ResizeObserverSize.prototype, {
        inlineSize: { value: Math.round(inlineSize * factor) },
        blockSize: { value: Math.round(blockSize * factor) },
      }) as ResizeObserverSize;
    return Object.freeze(sizes.map(scale));
  }
}
