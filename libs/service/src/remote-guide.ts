import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LakeAnswers } from '@twinlake/contracts/console';
import type { InquiryRepository } from '@twinlake/store';
import { LakeGuide, type Inquiry, type Reply } from './lake-guide.js';
import { Refusal } from './refusal.js';

const PATIENCE_MILLIS = 10_000;
const POLL_MILLIS = { least: 5, most: 100 };

/** Asks through the database, so that an API needs neither Kafka nor the detector's address. */
export class RemoteGuide extends LakeGuide {
  constructor(private readonly inquiries: InquiryRepository) {
    super();
  }

  async ask<Kind extends keyof LakeAnswers>(
    kind: Kind,
    ...given: Parameters<LakeAnswers[Kind]>
  ): Promise<ReturnType<LakeAnswers[Kind]>> {
    const id = randomUUID();
    const question = JSON.stringify({ kind, given } satisfies Inquiry);
    if (!(await this.inquiries.ask(id, question, PATIENCE_MILLIS))) {
      throw Refusal.unavailable('No detector is running');
    }
    const deadline = Date.now() + PATIENCE_MILLIS;
    for (let wait = POLL_MILLIS.least; Date.now() < deadline; wait *= 1.2) {
      await sleep(Math.min(wait, POLL_MILLIS.most));
      const text = await this.inquiries.take(id);
      if (text === null) continue;
      const reply = JSON.parse(text) as Reply;
      if ('refusal' in reply) throw Refusal.unavailable(reply.refusal);
      return reply.answer as ReturnType<LakeAnswers[Kind]>;
    }
    throw Refusal.unavailable('The detector did not answer in time');
  }
}
