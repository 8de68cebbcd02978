import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import type { AuditEntry, Finding } from '@twinlake/contracts';
import type { Caller } from './caller.js';
import { Dice } from './dice.js';

/** An answer waits for the detector, so one owner alone would seldom be at work when a fault strikes. */
const OWNERS = 5;
const APART_MILLIS = 500;
const WEIGHTS = { keep: 2, 'not-duplicate': 2, snooze: 2, align: 2, reopen: 3 };

/** Owners who answer open findings at the same time, and take some answers back. */
export class DecisionLoad {
  /** As the API gave them. A request's id is also its reason, which the audit log shows. */
  readonly acknowledged: AuditEntry[] = [];
  private readonly dice: Dice;
  private requests = 0;

  constructor(
    private readonly api: Caller,
    seed: number,
  ) {
    this.dice = new Dice(seed, 'decisions');
  }

  /** Decides until the signal aborts, and resolves once the last request is settled. */
  async run(signal: AbortSignal): Promise<void> {
    await Promise.all(Array.from({ length: OWNERS }, () => this.keepDeciding(signal)));
  }

  private async keepDeciding(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.decide();
      await sleep(APART_MILLIS);
    }
  }

  private async decide(): Promise<void> {
    const action = this.dice.weighted(WEIGHTS);
    const candidates =
      action === 'reopen'
        ? this.acknowledged.map(({ findingId }) => findingId)
        : await this.someOpen();
    if (candidates.length === 0) return;
    const requestId = `request ${++this.requests}`;
    const { status, body } = await this.api.insist<{ decision: AuditEntry }>(
      `/api/v1/findings/${this.dice.pick(candidates)}/decisions`,
      { action, reason: requestId, requestId },
    );
    // The finding may have been resolved since it was read.
    if (status === 409) return;
    expect({ status, body }).toMatchObject({ status: 200, body: { decision: { action } } });
    this.acknowledged.push(body.decision);
  }

  private async someOpen(): Promise<string[]> {
    const page = await this.api.insist<{ findings: Finding[] }>('/api/v1/findings?limit=50');
    expect(page.status).toBe(200);
    return page.body.findings.map(({ id }) => id);
  }
}
