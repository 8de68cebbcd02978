import { logFault, trail } from '@twinlake/service';
import type { WebhookDelivery } from '@twinlake/store';
import { readPublishedEvent } from '../published-event.js';
import { backoff } from '../backoff.js';
import type { Endpoint } from './endpoint.js';
import { Lane, type LaneContext } from './lane.js';
import { postWebhook, type Answer } from './post-webhook.js';
import type { WebhookMetrics } from './webhook-metrics.js';

const GONE = 410;

/** With these, Retry-After speaks of the endpoint and not only of the event. */
const OVERLOADED = new Set<number | null>([429, 503]);

/**
 * Delivers to one endpoint, and waits for no other. First attempts and retries are throttled
 * apart, so that events which the endpoint always refuses do not slow down new ones.
 */
export class Courier {
  private readonly first: Lane;
  private readonly retry: Lane;
  private readonly lanes: readonly Lane[];

  constructor(
    private readonly endpoint: Endpoint,
    private readonly context: LaneContext,
    private readonly metrics: WebhookMetrics,
  ) {
    this.first = new Lane(endpoint.id, 'first', context);
    this.retry = new Lane(endpoint.id, 'retry', context);
    this.lanes = [this.first, this.retry];
  }

  async run(): Promise<void> {
    const runs = this.lanes.map((lane) =>
      lane.run((delivery, cutOff) => this.attempt(lane, delivery, cutOff)),
    );
    await Promise.all(runs);
  }

  /** Says that there is something new in the queue. */
  wake(): void {
    this.first.bell.ring();
  }

  private async attempt(lane: Lane, delivery: WebhookDelivery, signal: AbortSignal): Promise<void> {
    const { repository, policy } = this.context;
    const { timeoutMillis } = policy;
    const step = trail()?.begin('Webhook sent', readPublishedEvent(delivery.body).trace);
    const started = performance.now();
    const answer = await postWebhook(this.endpoint, delivery, { timeoutMillis, signal });
    if (answer.status === null && signal.aborted) {
      const givenUp = { holder: lane.holder, millis: 0 };
      await this.record(() => repository.renew([delivery.serial], givenUp));
      return;
    }
    const accepted = answer.status !== null && answer.status >= 200 && answer.status < 300;
    this.metrics.attempted(this.endpoint, accepted, performance.now() - started);
    const { eventId: event, findingId: finding } = delivery;
    step?.end({ endpoint: this.endpoint.label, event, finding, status: answer.status ?? 'none' });
    if (accepted) await this.delivered(delivery);
    else if (answer.status === GONE) await this.gone(answer);
    else await this.failed(lane, delivery, answer);
  }

  private async delivered(delivery: WebhookDelivery): Promise<void> {
    for (const lane of this.lanes) {
      if (lane.throttle.probing) lane.bell.ring();
      lane.throttle.reset();
    }
    await this.record(() => this.context.repository.remove(delivery));
    // The finding's next event, if it has one, is free to go.
    this.wake();
  }

  private async gone({ summary }: Answer): Promise<void> {
    logFault(`${this.endpoint.label} is gone, so it is disabled and its queue is dropped`, summary);
    await this.record(() => this.context.repository.disable(this.endpoint.id));
  }

  private async failed(lane: Lane, delivery: WebhookDelivery, answer: Answer): Promise<void> {
    const { repository, policy } = this.context;
    const failures = delivery.failures + 1;
    const asked = Math.min(answer.retryAfterMillis, policy.longestRetryAfterMillis);
    const usual = backoff(failures, policy.firstRetryMillis, policy.longestRetryMillis);
    const wait = Math.max(asked, usual);
    logFault(
      `${this.endpoint.label} did not take event ${delivery.eventId} at attempt ${failures}`,
      answer.summary,
    );
    const untilProbe = lane.throttle.failed(performance.now());
    if (untilProbe > 0) lane.bell.ringIn(untilProbe);
    if (asked > 0 && OVERLOADED.has(answer.status)) {
      await this.record(() => repository.pause(this.endpoint.id, asked));
      this.first.bell.ringIn(asked);
    }
    await this.record(() => repository.postpone(delivery.serial, lane.holder, wait));
    this.retry.bell.ringIn(wait);
  }

  private async record(outcome: () => Promise<void>): Promise<void> {
    await this.context.lifetime.persist('record an attempt', outcome);
  }
}
