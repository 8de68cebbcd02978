const MEBIBYTE = 2 ** 20;
/** The horizon fills, the tables are vacuumed a few times, and the code is compiled. */
const WARM_UP_SHARE = 0.4;

/** How much a size may rise and still count as flat: the larger of the two. */
export interface Tolerance {
  share: number;
  mebibytes: number;
}

/** One size, sampled at even steps. */
export class Series {
  readonly mebibytes: number[] = [];

  constructor(
    readonly name: string,
    private readonly tolerance: Tolerance,
  ) {}

  add(bytes: number): void {
    this.mebibytes.push(bytes / MEBIBYTE);
  }

  /** Compares the first and last third of the time after warm-up. Medians pass over a batch in flight. */
  growth() {
    const warm = this.mebibytes.slice(Math.floor(this.mebibytes.length * WARM_UP_SHARE));
    const third = Math.ceil(warm.length / 3);
    const [early, late] = [median(warm.slice(0, third)), median(warm.slice(-third))];
    const allowed = Math.max(early * this.tolerance.share, this.tolerance.mebibytes);
    return { early, late, allowed, isFlat: late - early <= allowed };
  }

  toString(): string {
    const { early, late, allowed } = this.growth();
    const figures = `${early.toFixed(1)} to ${late.toFixed(1)} MiB`;
    return `${this.name}: ${figures}, and may rise by ${allowed.toFixed(1)}`;
  }
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
