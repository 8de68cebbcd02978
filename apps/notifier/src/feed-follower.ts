import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EventFeed } from '@twinlake/messaging';
import { EventRepository, WebhookRepository } from '@twinlake/store';
import { Lifetime } from './lifetime.js';
import { readPublishedEvent } from './published-event.js';
import { WebhookChannel } from './webhooks/webhook-channel.js';

/** Takes duplicate events from the database, where there is no Kafka. */
@Injectable()
export class FeedFollower implements OnApplicationBootstrap {
  constructor(
    @Inject(EventFeed) private readonly feed: EventFeed,
    @Inject(EventRepository) private readonly events: EventRepository,
    @Inject(WebhookRepository) private readonly repository: WebhookRepository,
    @Inject(WebhookChannel) private readonly webhooks: WebhookChannel,
    @Inject(Lifetime) private readonly lifetime: Lifetime,
  ) {}

  onApplicationBootstrap(): void {
    this.lifetime.watch(this.lifetime.persist('follow the events', () => this.follow()));
  }

  private async follow(): Promise<void> {
    await this.events.succeed('outbox', 'webhooks');
    const after = await this.repository.position();
    for await (const page of this.feed.follow(after, this.lifetime.signal)) {
      const events = page.map(({ body }) => readPublishedEvent(body));
      await this.webhooks.take(events, page.at(-1)?.sequence);
    }
  }
}
