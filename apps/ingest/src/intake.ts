import { HttpStatus, Inject, Injectable } from '@nestjs/common';
import { FactLog, MessageTooLarge } from '@twinlake/messaging';
import { logFault, Refusal, trail } from '@twinlake/service';
import { Counter, Registry } from 'prom-client';
import type { RefusedEvent } from './batch-receipt.js';
import { readEvents, TooManyEvents, type EventBatch } from './event-batch.js';
import { EventReader } from './event-reader.js';
import { withSteps, type Origin } from './event-steps.js';
import { IngestLimits } from './ingest-limits.js';

const REFUSALS_LOGGED = 20;

/** Puts the facts of events in the log and counts the events, however they arrived. */
@Injectable()
export class Intake {
  private readonly outcomes: Counter<'outcome'>;
  private isLogFailing = false;

  constructor(
    @Inject(FactLog) private readonly log: FactLog,
    @Inject(IngestLimits) private readonly limits: IngestLimits,
    @Inject(EventReader) private readonly reader: EventReader,
    @Inject(Registry) registry: Registry,
  ) {
    this.outcomes = new Counter({
      name: 'twinlake_lineage_events_total',
      help: 'Events, by whether they were accepted or refused',
      labelNames: ['outcome'],
      registers: [registry],
    });
    for (const outcome of ['accepted', 'refused']) this.outcomes.inc({ outcome }, 0);
  }

  /** Returns a request's refused events, once the facts of all the others are durable. */
  async accept(events: readonly unknown[], trace?: string): Promise<readonly RefusedEvent[]> {
    const read = this.reader.read.bind(this.reader);
    const batch = await readEvents(events, this.limits, read).catch((fault: unknown) => {
      throw fault instanceof TooManyEvents
        ? tooLarge(`The request holds ${fault.message}. Split it`)
        : fault;
    });
    try {
      await this.store(batch, { name: 'http', trace });
    } catch (fault) {
      throw this.toRefusal(fault);
    }
    this.isLogFailing = false;
    return batch.refused;
  }

  /** Resolves once the facts are durable. */
  async store({ messages, accepted, refused }: EventBatch, origin: Origin): Promise<void> {
    await withSteps(messages, origin, (followed) => this.log.append(followed));
    for (const { reason } of refused.slice(0, REFUSALS_LOGGED)) {
      trail()?.begin('Event refused', origin.trace).end({ origin: origin.name, reason });
    }
    this.outcomes.inc({ outcome: 'accepted' }, accepted);
    this.outcomes.inc({ outcome: 'refused' }, refused.length);
  }

  /** Of the requests that fail in one outage, only the first is logged. */
  private toRefusal(fault: unknown): Refusal {
    if (fault instanceof MessageTooLarge) {
      return tooLarge(`An event's facts cannot be stored. ${fault.message}`);
    }
    if (!this.isLogFailing) logFault('Facts could not be stored', fault);
    this.isLogFailing = true;
    return Refusal.unavailable('The events could not be stored');
  }
}

function tooLarge(cause: string): Refusal {
  return new Refusal(HttpStatus.PAYLOAD_TOO_LARGE, cause);
}
