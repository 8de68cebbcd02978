import { finished } from 'node:stream';
import { Controller, Headers, HttpStatus, Inject, Res, UseInterceptors } from '@nestjs/common';
import type { BeforeApplicationShutdown } from '@nestjs/common';
import { EventFeed } from '@twinlake/messaging';
import { callerOf, Refusal, Serves } from '@twinlake/service';
import { EventRepository } from '@twinlake/store';
import type { Response } from 'express';
import { OutageInterceptor } from './outage-interceptor.js';
import { API_ROUTES } from './api-routes.js';
import { writeEventStream } from './event-stream.js';
import { readLastEventId } from './parameters.js';

const STREAM_HEADERS = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-store',
  // Stops nginx from holding events back.
  'X-Accel-Buffering': 'no',
};

/** A client whose credentials can end has to show them again after this long. It resumes by itself. */
const RECHECK_MILLIS = 5 * 60_000;

@Controller()
@UseInterceptors(OutageInterceptor)
export class EventController implements BeforeApplicationShutdown {
  private readonly streams = new Set<AbortController>();
  private closing = false;

  constructor(
    @Inject(EventFeed) private readonly feed: EventFeed,
    @Inject(EventRepository) private readonly events: EventRepository,
  ) {}

  @Serves(API_ROUTES.events)
  async stream(
    @Headers('last-event-id') lastEventId: string | undefined,
    @Res() response: Response,
  ): Promise<void> {
    const after = await this.startingPoint(readLastEventId(lastEventId));
    const stream = new AbortController();
    this.streams.add(stream);
    const { expiresAt } = callerOf(response.req);
    const millis = expiresAt && Math.min(expiresAt - Date.now(), RECHECK_MILLIS);
    const recheck =
      millis === undefined ? undefined : setTimeout(stream.abort.bind(stream), millis);
    finished(response, () => {
      clearTimeout(recheck);
      this.streams.delete(stream);
      stream.abort();
    });
    if (this.closing || response.req.method === 'HEAD') stream.abort();
    // A client whose stream breaks before its first event resumes from here.
    response.writeHead(HttpStatus.OK, { ...STREAM_HEADERS, 'Last-Event-ID': after }).flushHeaders();
    await writeEventStream(this.feed.follow(after, stream.signal), response, stream.signal);
  }

  beforeApplicationShutdown(): void {
    this.closing = true;
    for (const stream of this.streams) stream.abort();
  }

  private async startingPoint(lastEventId: number | null): Promise<number> {
    const newest = await this.events.lastSequence();
    if (lastEventId === null) return newest;
    if (lastEventId <= newest) return lastEventId;
    // The id is from another database. Waiting for it would skip events without a word.
    throw new Refusal(
      HttpStatus.BAD_REQUEST,
      `Last-Event-ID is past this server's newest event, ${newest}. Send 0 to replay all`,
    );
  }
}
