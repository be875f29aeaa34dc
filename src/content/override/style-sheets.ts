import type { Patcher } from '../recorder/patcher.ts';
import { forcedQuery, isForcible, type MediaFacts, REAL_FACTS } from './media-text.ts';
import { WeakList } from './weak-list.ts';

/**
 * Rewrites the media queries of the page's style sheets as they arrive. A sheet from another origin without
 * CORS can't be read, and a `<style>` in a shadow tree is not found.
 */
export class StyleSheets {
  readonly #seen = new WeakSet<CSSStyleSheet>();
  readonly #lists = new WeakList<MediaList>();
  readonly #originals = new WeakMap<MediaList, string>();
  readonly #observer = new MutationObserver(() => this.#takeNewSheets());
  readonly #lifetime = new AbortController();
  #facts = REAL_FACTS;

  constructor(patcher: Patcher) {
    this.#observer.observe(document, { childList: true, characterData: true, subtree: true });
    // A linked sheet, and a sheet's imports, come later than its element.
    const takeLoaded = ({ target }: Event): void => this.#takeSheet((target as HTMLLinkElement).sheet);
    document.addEventListener('load', takeLoaded, { capture: true, signal: this.#lifetime.signal });
    const { prototype } = CSSStyleSheet;
    patcher.intercept(prototype, 'insertRule', (call, args, sheet: CSSStyleSheet) => {
      const index = call(...args) as number;
      this.#takeRule(sheet.cssRules[index]!);
      return index;
    });
    for (const method of ['replace', 'replaceSync']) {
      patcher.intercept(prototype, method, (call, args, sheet: CSSStyleSheet) => {
        const result = call(...args);
        this.#takeSheet(sheet);
        return result;
      });
    }
  }

  force(facts: MediaFacts): void {
    this.#facts = facts;
    for (const list of this.#lists.items()) this.#rewrite(list);
    this.#takeNewSheets();
  }

  stop(): void {
    this.#observer.disconnect();
    this.#lifetime.abort();
  }

  #takeNewSheets(): void {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets])
      if (!this.#seen.has(sheet)) this.#takeSheet(sheet);
  }

  #takeSheet(sheet: CSSStyleSheet | null | undefined): void {
    if (!sheet) return;
    this.#seen.add(sheet);
    this.#takeList(sheet.media);
    try {
      for (const rule of sheet.cssRules) this.#takeRule(rule);
    } catch {
      // Another origin.
    }
  }

  #takeRule(rule: CSSRule): void {
    const { media, cssRules, styleSheet } = rule as Partial<CSSMediaRule & CSSImportRule>;
    if (media) this.#takeList(media);
    this.#takeSheet(styleSheet);
    for (const inner of cssRules ?? []) this.#takeRule(inner);
  }

  #takeList(list: MediaList): void {
    if (this.#originals.has(list) || !isForcible(list.mediaText)) return;
    this.#originals.set(list, list.mediaText);
    this.#lists.add(list);
    this.#rewrite(list);
  }

  #rewrite(list: MediaList): void {
    const text = forcedQuery(this.#originals.get(list)!, this.#facts);
    if (text !== list.mediaText) list.mediaText = text;
  }
}
