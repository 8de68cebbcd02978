import { setTimeout as sleep } from 'node:timers/promises';
import { claimsOf, INJECTIONS } from './faults.js';
import type { Rig } from './rig.js';
import { describeFault, type Fault, type Kind } from './schedule.js';

/** Plays a schedule, and keeps a record of when each fault began and ended. */
export class Storm {
  readonly counts: Partial<Record<Kind, number>> = {};
  private readonly times = new Map<Fault, number[]>();
  private readonly began = Date.now();

  constructor(readonly rounds: Fault[][]) {}

  get seconds(): number {
    return (Date.now() - this.began) / 1000;
  }

  /** A fault begins when it is due, or once the earlier ones that share a claim with it are over. */
  async play(round: Fault[], rig: Rig): Promise<void> {
    const lastOn = new Map<string, Promise<void>>();
    let dueMillis = 0;
    await Promise.all(
      round.map((fault) => {
        const claims = claimsOf(fault);
        const due = sleep((dueMillis += fault.afterMillis));
        const earlier = claims.map((claim) => lastOn.get(claim));
        const over = Promise.all([due, ...earlier]).then(() => this.inject(fault, rig));
        for (const claim of claims) lastOn.set(claim, over);
        return over;
      }),
    );
  }

  /** The rounds that were begun, with each fault's seconds since the start. */
  toString(): string {
    const line = (fault: Fault) => {
      const [from = '', to = ''] = this.times.get(fault)?.map((time) => time.toFixed(1)) ?? [];
      return `${from.padStart(8)} ${to.padStart(8)}  ${describeFault(fault)}`;
    };
    return this.rounds
      .filter((round, index) => index === 0 || round.some((fault) => this.times.has(fault)))
      .flatMap((round, index) => [`Round ${index + 1}`, ...round.map(line)])
      .join('\n');
  }

  private async inject(fault: Fault, rig: Rig): Promise<void> {
    const times = [this.seconds];
    this.times.set(fault, times);
    await INJECTIONS[fault.kind](rig, fault);
    times.push(this.seconds);
    this.counts[fault.kind] = (this.counts[fault.kind] ?? 0) + 1;
  }
}
