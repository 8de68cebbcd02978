import { createHash } from 'node:crypto';

/** Repeatable choices. Each purpose has its own series, so that timing in one cannot shift another. */
export class Dice {
  private throws = 0;

  constructor(
    private readonly seed: number,
    private readonly purpose: string,
  ) {}

  /** Both ends are included. */
  between(lowest: number, highest: number): number {
    const hash = createHash('sha256').update(`${this.seed} ${this.purpose} ${this.throws++}`);
    return lowest + (hash.digest().readUIntBE(0, 6) % (highest - lowest + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  weighted<Name extends string>(weights: Record<Name, number>): Name {
    const entries = Object.entries(weights) as [Name, number][];
    return this.pick(entries.flatMap(([name, weight]) => Array<Name>(weight).fill(name)));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
