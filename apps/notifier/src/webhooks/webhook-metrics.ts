import { Inject, Injectable } from '@nestjs/common';
import type { WebhookBacklog } from '@twinlake/store';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Endpoint } from './endpoint.js';

@Injectable()
export class WebhookMetrics {
  private readonly attempts: Counter;
  private readonly duration: Histogram;
  private readonly abandoned: Counter;
  private readonly queued: Gauge;
  private readonly oldest: Gauge;
  private readonly disabled: Gauge;

  constructor(@Inject(Registry) registry: Registry) {
    const perEndpoint = { labelNames: ['endpoint'], registers: [registry] };
    this.attempts = new Counter({
      ...perEndpoint,
      name: 'twinlake_webhook_attempts_total',
      help: 'Webhook requests, by whether the endpoint took the event',
      labelNames: ['endpoint', 'outcome'],
    });
    this.duration = new Histogram({
      ...perEndpoint,
      name: 'twinlake_webhook_attempt_seconds',
      help: 'Time from the start of a webhook request to its answer or failure',
    });
    this.abandoned = new Counter({
      ...perEndpoint,
      name: 'twinlake_webhook_abandoned_total',
      help: 'Events that grew too old before the endpoint took them',
    });
    this.queued = new Gauge({
      ...perEndpoint,
      name: 'twinlake_webhook_queued',
      help: 'Events that the endpoint has yet to take',
    });
    this.oldest = new Gauge({
      ...perEndpoint,
      name: 'twinlake_webhook_oldest_seconds',
      help: 'Age of the oldest event that the endpoint has yet to take',
    });
    this.disabled = new Gauge({
      ...perEndpoint,
      name: 'twinlake_webhook_disabled',
      help: 'Whether the endpoint has answered 410 Gone',
    });
  }

  attempted({ label }: Endpoint, accepted: boolean, millis: number): void {
    this.attempts.inc({ endpoint: label, outcome: accepted ? 'delivered' : 'failed' });
    this.duration.observe({ endpoint: label }, millis / 1000);
  }

  /** The requests that endpoints have taken from this process. */
  async delivered(): Promise<number> {
    const { values } = await this.attempts.get();
    const taken = values.filter(({ labels }) => labels['outcome'] === 'delivered');
    return taken.reduce((sum, { value }) => sum + value, 0);
  }

  gaveUp({ label }: Endpoint, events: number): void {
    this.abandoned.inc({ endpoint: label }, events);
  }

  measured({ label }: Endpoint, backlog: WebhookBacklog): void {
    this.queued.set({ endpoint: label }, backlog.queued);
    this.oldest.set({ endpoint: label }, backlog.oldestMillis / 1000);
    this.disabled.set({ endpoint: label }, Number(backlog.disabled));
  }
}
