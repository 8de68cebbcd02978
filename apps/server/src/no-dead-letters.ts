import { HttpStatus } from '@nestjs/common';
import { DeadLetters } from '@twinlake/api';
import type { DeadLetterList, Replay } from '@twinlake/contracts/console';
import { Refusal } from '@twinlake/service';

/** For a process that knows no broker. */
export class NoDeadLetters extends DeadLetters {
  constructor(private readonly source: 'embedded' | 'no-brokers') {
    super();
  }

  newest(): Promise<DeadLetterList> {
    return Promise.resolve({ source: this.source, total: 0, letters: [] });
  }

  replay(): Promise<Replay> {
    const refusal = new Refusal(HttpStatus.CONFLICT, 'This server was started without --kafka');
    return Promise.reject(refusal);
  }
}
