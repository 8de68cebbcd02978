import { Inject, Injectable } from '@nestjs/common';
import { CHANGE_TYPES, type FindingChange } from '@twinlake/contracts';
import type { FactMessage } from '@twinlake/messaging';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

@Injectable()
export class DetectorMetrics {
  readonly active: Gauge;
  readonly openFindings: Gauge;
  private readonly emitted: Counter<'type'>;
  private readonly latency: Histogram;

  constructor(@Inject(Registry) private readonly registry: Registry) {
    const registers = [registry];
    this.active = new Gauge({
      name: 'twinlake_detector_active',
      help: 'Whether this detector is the active one, and not a standby',
      registers,
    });
    this.openFindings = new Gauge({
      name: 'twinlake_open_findings',
      help: 'Findings that are open',
      registers,
    });
    this.emitted = new Counter({
      name: 'twinlake_finding_events_total',
      help: 'Findings that were detected, updated and resolved',
      labelNames: ['type'],
      registers,
    });
    for (const type of CHANGE_TYPES) this.emitted.inc({ type }, 0);
    this.latency = new Histogram({
      name: 'twinlake_detection_seconds',
      help: 'Time from the receipt of an event to the commit of the findings that reflect it',
      buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60, 300, 1800],
      registers,
    });
  }

  /** In an outage the backlog is unknown, which must not fail the other metrics. */
  watchBacklog(measure: () => Promise<number>): void {
    const backlog: Gauge = new Gauge({
      name: 'twinlake_detector_backlog',
      help: 'Events that are stored and wait for the detector',
      registers: [this.registry],
      collect: async () => {
        backlog.set(await measure().catch(() => NaN));
      },
    });
  }

  time(committed: readonly FactMessage[]): void {
    const now = Date.now();
    for (const { receivedAt } of committed)
      this.latency.observe(Math.max(0, now - receivedAt) / 1000);
  }

  count(changes: readonly FindingChange[]): void {
    for (const { type } of changes) {
      this.emitted.inc({ type });
      if (type !== 'updated') this.openFindings.inc(type === 'detected' ? 1 : -1);
    }
  }
}
