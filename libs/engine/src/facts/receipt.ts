import { appended, NONE } from '../lists.js';

/** When facts reached the engine: by its clock, and by their caller's count. */
export interface Arrival {
  /** Microseconds since 1970. Infinity without a clock, so that nothing is ever old. */
  time: number;
  serial: number;
}

/** The arrivals before this one are past the horizon. */
export type Horizon = Readonly<Arrival>;

/**
 * Stands for one fact, or for all the facts of one run, and counts what still rests on them. When
 * nothing does, the caller need no longer store them.
 */
export class Receipt implements Arrival {
  time: number;
  serial: number;
  serials: readonly number[];
  private holds = 0;

  constructor({ time, serial }: Arrival) {
    this.time = time;
    this.serial = serial;
    this.serials = serial === Infinity ? NONE : [serial];
  }

  isBefore(horizon: Horizon): boolean {
    return this.time < horizon.time || this.serial < horizon.serial;
  }

  renew({ time, serial }: Arrival): void {
    this.time = time;
    this.serial = serial;
    if (serial !== Infinity) this.serials = appended(this.serials, serial);
  }

  hold(): this {
    this.holds += 1;
    return this;
  }

  release(forgotten: number[]): void {
    this.holds -= 1;
    if (this.holds > 0) return;
    for (const serial of this.serials) forgotten.push(serial);
  }
}
