import { Inject, Injectable } from '@nestjs/common';
import { FactLog } from '@twinlake/messaging';
import { Database, FactRepository, type Term } from '@twinlake/store';

const PAGE = { messages: 1000, characters: 4 * 1024 * 1024 };

/**
 * A database that comes from the embedded server, or from one-shot commands, may hold events that were
 * acknowledged and not yet applied. They move to Kafka before this term forgets its place among them.
 */
@Injectable()
export class Handover {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(FactRepository) private readonly facts: FactRepository,
    @Inject(FactLog) private readonly log: FactLog,
  ) {}

  run({ offsets }: Term, signal: AbortSignal): Promise<void> {
    return this.database.insist(async () => {
      const last = await this.facts.lastPosition();
      for (let after = offsets['table'] ?? 0; after < last;) {
        const through = after + PAGE.messages;
        const page = await this.facts.read({ after, through, size: PAGE.characters });
        await this.log.append(page);
        after = page.at(-1)?.position ?? through;
      }
      if (last > 0) await this.facts.deleteBefore(last + 1);
    }, signal);
  }
}
