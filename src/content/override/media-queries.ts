import type { Patcher } from '../recorder/patcher.ts';
import { forcedQuery, isForcible, type MediaFacts, REAL_FACTS } from './media-text.ts';
import { pageListeners } from './page-listeners.ts';

/** One query text, as the browser answers it and as the page is told. */
interface Watch {
  real: MediaQueryList;
  forced: MediaQueryList;
  wasReal: boolean;
  wasTold: boolean;
}

/** The page keeps the browser's own lists. Their answers come from second lists with the forced features filled in. */
export class MediaQueries {
  readonly #matchMedia = window.matchMedia.bind(window);
  readonly #matches = Object.getOwnPropertyDescriptor(MediaQueryList.prototype, 'matches')!
    .get as () => boolean;
  readonly #watches = new Map<string, Watch>();
  #facts = REAL_FACTS;

  constructor(patcher: Patcher) {
    patcher.intercept(window, 'matchMedia', (call, args) => {
      const list = call(...args) as MediaQueryList | null;
      if (list) this.#watch(list.media);
      return list;
    });
    for (const { prototype } of [MediaQueryList, MediaQueryListEvent]) {
      const told = (
        call: () => unknown,
        _args: unknown,
        source: MediaQueryList | MediaQueryListEvent,
      ): unknown => {
        const real = call();
        const watch = 'isTrusted' in source && !source.isTrusted ? undefined : this.#watch(source.media);
        return watch ? this.#matches.call(watch.forced) : real;
      };
      patcher.intercept(prototype, 'matches', told, 'get');
    }
  }

  /** Returns what tells the page's listeners, for when everything else has been changed too. */
  force(facts: MediaFacts): () => void {
    for (const { media } of pageListeners()?.mediaLists() ?? []) this.#watch(media);
    this.#facts = facts;
    for (const [query, watch] of this.#watches) {
      watch.forced.onchange = null;
      watch.forced = this.#listen(forcedQuery(query, facts), query);
    }
    return () => Array.from(this.#watches.keys()).forEach((query) => this.#announce(query));
  }

  readonly isReadable = (feature: string): boolean =>
    this.#matches.call(this.#matchMedia(`${feature} or (not ${feature})`));

  stop(): void {
    for (const { real, forced } of this.#watches.values()) real.onchange = forced.onchange = null;
  }

  #listen(text: string, query: string): MediaQueryList {
    return Object.assign(this.#matchMedia(text), { onchange: () => this.#announce(query) });
  }

  #watch(query: string): Watch | undefined {
    if (isForcible(query) && !this.#watches.has(query)) {
      const real = this.#listen(query, query);
      const forced = this.#listen(forcedQuery(query, this.#facts), query);
      const [wasReal, wasTold] = [this.#matches.call(real), this.#matches.call(forced)];
      this.#watches.set(query, { real, forced, wasReal, wasTold });
    }
    return this.#watches.get(query);
  }

  #announce(query: string): void {
    const watch = this.#watches.get(query)!;
    const { wasReal, wasTold } = watch;
    watch.wasReal = this.#matches.call(watch.real);
    const matches = (watch.wasTold = this.#matches.call(watch.forced));
    // Where the real answer has changed too, the browser sends the event.
    if (matches === wasTold || watch.wasReal !== wasReal) return;
    for (const list of pageListeners()?.mediaLists() ?? [])
      if (list.media === query)
        list.dispatchEvent(new MediaQueryListEvent('change', { media: query, matches }));
  }
}
