const MIN_SWEEP_LENGTH = 64;

/** A set that can be walked, and keeps none of the page's objects alive. */
export class WeakList<Item extends object> {
  readonly #members = new WeakSet<Item>();
  #references: WeakRef<Item>[] = [];
  #sweepAtLength = MIN_SWEEP_LENGTH;

  add(item: Item): void {
    if (this.#members.has(item)) return;
    this.#members.add(item);
    if (this.#references.push(new WeakRef(item)) < this.#sweepAtLength) return;
    this.#references = this.#references.filter((reference) => reference.deref());
    this.#sweepAtLength = Math.max(MIN_SWEEP_LENGTH, 2 * this.#references.length);
  }

  items(): Item[] {
    return this.#references.flatMap((reference) => reference.deref() ?? []);
  }
}
