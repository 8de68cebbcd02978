import { backoff } from '../backoff.js';
import type { WebhookPolicy } from './webhook-policy.js';

/** Decides how many attempts a lane may start: after a run of failures, only spaced probes. */
export class Throttle {
  private failures = 0;
  private probes = 0;
  private nextProbeAt = 0;

  constructor(private readonly policy: WebhookPolicy) {}

  get probing(): boolean {
    return this.failures >= this.policy.failuresBeforeProbing;
  }

  room(inProgress: number, nowMillis: number): number {
    if (!this.probing) return this.policy.concurrency - inProgress;
    return inProgress === 0 && nowMillis >= this.nextProbeAt ? 1 : 0;
  }

  /** Returns the wait until the next probe, or zero. Attempts that fail together count once. */
  failed(nowMillis: number): number {
    this.failures += 1;
    if (!this.probing || nowMillis < this.nextProbeAt) return 0;
    this.probes += 1;
    const wait = backoff(this.probes, this.policy.firstRetryMillis, this.policy.longestProbeMillis);
    this.nextProbeAt = nowMillis + wait;
    return wait;
  }

  reset(): void {
    this.failures = 0;
    this.probes = 0;
    this.nextProbeAt = 0;
  }
}
