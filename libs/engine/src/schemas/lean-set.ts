/** A set that nearly always holds one item or none, and then takes a quarter of a `Set`'s memory. */
export class LeanSet<Item extends object> implements Iterable<Item> {
  private only: Item | null = null;
  private many: Set<Item> | null = null;

  get size(): number {
    return this.many?.size ?? (this.only ? 1 : 0);
  }

  has(item: Item): boolean {
    return this.only === item || (this.many?.has(item) ?? false);
  }

  add(item: Item): this {
    if (this.many) this.many.add(item);
    else if (!this.only || this.only === item) this.only = item;
    else [this.only, this.many] = [null, new Set([this.only, item])];
    return this;
  }

  delete(item: Item): boolean {
    if (this.only !== item) return this.many?.delete(item) ?? false;
    this.only = null;
    return true;
  }

  [Symbol.iterator](): Iterator<Item> {
    return (this.many ?? (this.only ? [this.only] : [])).values();
  }
}
