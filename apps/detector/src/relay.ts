import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { EventFeed, MessageTooLarge, Publisher } from '@twinlake/messaging';
import { logFault } from '@twinlake/service';
import { EventRepository, type StoredEvent } from '@twinlake/store';

const CONSUMER = 'outbox';
const RETRY_MILLIS = 500;
const HEADERS = { 'content-type': 'application/cloudevents+json; charset=UTF-8' };

/**
 * Publishes committed events to the duplicates topic. The events table is the outbox, and one
 * position says how far it is sent. After a fault it starts again from there, with the same ids.
 */
@Injectable()
export class Relay {
  constructor(
    @Inject(EventRepository) private readonly events: EventRepository,
    @Inject(EventFeed) private readonly feed: EventFeed,
    @Inject(Publisher) private readonly publisher: Publisher,
  ) {}

  /** Resolves when the signal aborts, and never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    let isReported = false;
    while (!signal.aborted) {
      try {
        await this.events.succeed('webhooks', CONSUMER);
        for await (const page of this.feed.follow(await this.events.position(CONSUMER), signal)) {
          await this.publish(page);
          await this.events.advance(CONSUMER, page.at(-1)?.sequence ?? 0);
          isReported = false;
        }
      } catch (fault) {
        if (!isReported) logFault('Duplicate events could not be published; trying again', fault);
        isReported = true;
        await sleep(RETRY_MILLIS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  private async publish(page: readonly StoredEvent[]): Promise<void> {
    const messages = page.map(({ findingId, body }) => ({
      key: findingId,
      value: body,
      headers: HEADERS,
    }));
    try {
      await this.publisher.publish('duplicates', messages);
    } catch (fault) {
      if (!(fault instanceof MessageTooLarge)) throw fault;
      const [only] = page;
      if (only && page.length === 1) {
        logFault(`Event ${only.sequence} is too large for its topic; the API has it`, fault);
        return;
      }
      for (const event of page) await this.publish([event]);
    }
  }
}
