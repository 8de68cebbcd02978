import { hash } from 'node:crypto';
import fc from 'fast-check';

const NUMBERS = fc.infiniteStream(fc.noBias(fc.nat()));

/** The choices of one case. They follow from its name alone, so any case can be made again. */
export class Dice {
  private readonly numbers: Iterator<number>;

  /** `largest` is the most bytes that one repetition may make. */
  constructor(
    name: string,
    private readonly largest: number,
  ) {
    const seed = hash('sha256', name, 'buffer').readInt32BE();
    this.numbers = fc.sample(NUMBERS, { seed, numRuns: 1 })[0]!;
  }

  below(limit: number): number {
    return this.numbers.next().value % Math.max(limit, 1);
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)]!;
  }

  /** How often to repeat something of this size: mostly a few times, at times thousands. */
  repeats(size: number): number {
    const times = this.oneIn(4) ? this.pick([1000, 5000, 30_000, 200_000]) : this.pick(FEW);
    return Math.max(1, Math.min(times, Math.floor(this.largest / Math.max(size, 1))));
  }
}

/** Some lie just inside or outside a limit on nesting. */
const FEW = [2, 3, 8, 30, 63, 65, 120, 257];
