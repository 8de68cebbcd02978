import { createHash } from 'node:crypto';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { WebhookRepository, type WebhookEvent } from '@twinlake/store';
import { Lifetime } from '../lifetime.js';
import type { PublishedEvent } from '../published-event.js';
import { Courier } from './courier.js';
import { ENDPOINTS, type Endpoint } from './endpoint.js';
import { WebhookMetrics } from './webhook-metrics.js';
import { POLICY, type WebhookPolicy } from './webhook-policy.js';

/** Queues every event for every endpoint, and runs a courier for each endpoint. */
@Injectable()
export class WebhookChannel implements OnApplicationBootstrap {
  private readonly couriers: Courier[];

  constructor(
    @Inject(ENDPOINTS) private readonly endpoints: readonly Endpoint[],
    @Inject(WebhookRepository) private readonly repository: WebhookRepository,
    @Inject(Lifetime) private readonly lifetime: Lifetime,
    @Inject(POLICY) policy: WebhookPolicy,
    @Inject(WebhookMetrics) private readonly metrics: WebhookMetrics,
  ) {
    const context = { repository, lifetime, policy };
    this.couriers = endpoints.map((endpoint) => new Courier(endpoint, context, metrics));
  }

  onApplicationBootstrap(): void {
    for (const courier of this.couriers) this.lifetime.watch(courier.run());
  }

  /** The deliveries that are queued, and the events of the feed up to `newest` that are yet to be. */
  async backlog(newest: number): Promise<number> {
    const unqueued = Math.max(0, newest - (await this.repository.position()));
    const all = await this.repository.backlogs();
    const own = all.filter(({ endpoint }) => this.endpoints.some(({ id }) => id === endpoint));
    return own.reduce((sum, { queued }) => sum + queued, unqueued);
  }

  delivered(): Promise<number> {
    return this.metrics.delivered();
  }

  /** Resolves once the events are durable, with the position in the feed if they came from it. */
  async take(events: readonly PublishedEvent[], position?: number): Promise<void> {
    const wanted = this.endpoints.length > 0 ? events.map(toWebhookEvent) : [];
    if (wanted.length === 0 && position === undefined) return;
    const endpoints = this.endpoints.map(({ id }) => id);
    await this.repository.enqueue(wanted, endpoints, position);
    for (const courier of this.couriers) courier.wake();
  }
}

function toWebhookEvent({ source, id, findingId, text }: PublishedEvent): WebhookEvent {
  const key = createHash('sha256').update(`${id}.${source}`).digest('base64url');
  return { key, id, findingId, body: text };
}
