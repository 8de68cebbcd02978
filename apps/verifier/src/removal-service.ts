import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { executesRemovals, type Settings } from '@twinlake/contracts';
import { AuditLog } from '@twinlake/decisions';
import type { Remover } from '@twinlake/removal';
import { logFault } from '@twinlake/service';
import { AuditRepository, Database, FindingRepository, RemovalRepository } from '@twinlake/store';
import { RemovalMetrics } from './removal-metrics.js';
import { VERIFIER_SETTINGS } from './verifier-settings.js';

/** With two, a restore need not wait for another table's long check. */
const LANES = 2;
const IDLE_MILLIS = 500;
const FAULT_MILLIS = 2000;

/** Executes the removals that owners have decided on. Replicas share them. */
@Injectable()
export class RemovalService implements BeforeApplicationShutdown {
  private readonly stopping = new AbortController();
  private readonly signal = this.stopping.signal;
  private running: Promise<void> = Promise.resolve();

  constructor(
    @Inject(VERIFIER_SETTINGS) private readonly settings: Settings,
    @Inject(Database) private readonly database: Database,
    @Inject(AuditRepository) private readonly audit: AuditRepository,
    @Inject(FindingRepository) private readonly findings: FindingRepository,
    @Inject(RemovalRepository) private readonly removals: RemovalRepository,
    @Inject(RemovalMetrics) private readonly metrics: RemovalMetrics,
  ) {
    setMaxListeners(0, this.signal);
  }

  /** Resolves at shutdown, or at once if guarded removal is off. */
  run(): Promise<void> {
    if (executesRemovals(this.settings.removal)) this.running = this.serve();
    return this.running;
  }

  async backlog(): Promise<number> {
    return executesRemovals(this.settings.removal) ? this.removals.unfinished() : 0;
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.running]);
  }

  private async serve(): Promise<void> {
    const { openLake, Remover } = await import('@twinlake/removal');
    const opened = await openLake(this.settings);
    const equipment = {
      ...opened,
      store: { findings: this.findings, removals: this.removals },
      log: new AuditLog(this.audit),
      onEnter: ({ state }: { state: string }): void => {
        this.metrics.steps.inc({ state });
      },
    };
    const lanes = Array.from({ length: LANES }, () => new Remover(equipment, randomUUID()));
    await Promise.all(lanes.map((remover) => this.work(remover)));
    await opened.lake.close();
  }

  /** A fault is no worse than a crash, which every step survives. */
  private async work(remover: Remover): Promise<void> {
    const { signal } = this;
    for (let wait = 0; await sleep(wait, true, { signal }).catch(() => false);) {
      try {
        await this.database.ready(signal);
        signal.throwIfAborted();
        const outcome = await remover.step(signal);
        if (outcome === 'postponed') this.metrics.waits.inc();
        wait = outcome === 'idle' ? IDLE_MILLIS : 0;
      } catch (fault) {
        if (signal.aborted) return;
        this.metrics.waits.inc();
        logFault('A step of a removal failed, and will be tried again', fault);
        wait = FAULT_MILLIS;
      }
    }
  }
}
