import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { FactLog, MessageTooLarge, type FactMessage } from '@twinlake/messaging';
import { logFault } from '@twinlake/service';
import { FactRepository, type Term } from '@twinlake/store';
import { DETECTOR_STORE, type DetectorStore } from './journal.js';

const PAGE = { messages: 1000, characters: 4 * 1024 * 1024 };
const RETRY_MILLIS = 5000;

/**
 * A database that comes from the embedded server, or from one-shot commands, may hold events that were
 * acknowledged and not yet applied. They move to Kafka before this term forgets its place among them.
 */
@Injectable()
export class Handover {
  constructor(
    @Inject(DETECTOR_STORE) private readonly store: DetectorStore,
    @Inject(FactRepository) private readonly facts: FactRepository,
    @Inject(FactLog) private readonly log: FactLog,
  ) {}

  /** Gives the term without that place. */
  async run(term: Term, signal: AbortSignal): Promise<Term> {
    const { database, detector } = this.store;
    const { table: place = 0, ...offsets } = term.offsets;
    const last = await database.insist(() => this.facts.lastPosition(), signal);
    for (let after = place; after < last;) {
      const range = { after, through: after + PAGE.messages, size: PAGE.characters };
      const page = await database.insist(() => this.facts.read(range), signal);
      await this.append(page, signal);
      after = page.at(-1)?.position ?? range.through;
    }
    if (last > 0) await database.insist(() => detector.emptyFactTable(term.epoch), signal);
    return { ...term, offsets };
  }

  private async append(page: readonly FactMessage[], signal: AbortSignal): Promise<void> {
    for (;;) {
      try {
        await this.log.append(page);
        return;
      } catch (fault) {
        const remedy =
          fault instanceof MessageTooLarge
            ? "Raise the facts topic's max.message.bytes"
            : 'Trying again';
        logFault(`Events that wait in the database could not be moved to Kafka. ${remedy}`, fault);
      }
      await sleep(RETRY_MILLIS, undefined, { signal });
    }
  }
}
