import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { logFault, Refusal, type Inquiry, type Reply } from '@twinlake/service';
import { InquiryRepository } from '@twinlake/store';
import { EngineGuide } from './engine-guide.js';

/** It looks often only while somebody is using the console. */
const POLL_MILLIS = { busy: 10, idle: 200 };
const BUSY_MILLIS = 60_000;
const PAGE = 20;

/** Answers the questions that APIs in other processes leave in the database. */
@Injectable()
export class InquiryDesk {
  constructor(
    @Inject(InquiryRepository) private readonly inquiries: InquiryRepository,
    @Inject(EngineGuide) private readonly guide: EngineGuide,
  ) {}

  /** Resolves when the signal aborts, and never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    let busyUntil = 0;
    const wait = (): number => (Date.now() < busyUntil ? POLL_MILLIS.busy : POLL_MILLIS.idle);
    while (await sleep(wait(), true, { signal }).catch(() => false)) {
      try {
        for (const { id, question } of await this.inquiries.waiting(PAGE)) {
          busyUntil = Date.now() + BUSY_MILLIS;
          await this.inquiries.answer(id, JSON.stringify(await this.reply(question)));
        }
      } catch {
        // The store reports an outage, and the asker gets a 503.
        busyUntil = 0;
      }
    }
  }

  private async reply(question: string): Promise<Reply> {
    try {
      const { kind, given } = JSON.parse(question) as Inquiry;
      return { answer: await this.guide.ask(kind, ...given) };
    } catch (fault) {
      if (fault instanceof Refusal) return { refusal: fault.message };
      logFault('A question about the lake failed', fault);
      return { refusal: 'The detector could not answer. Its log has the cause' };
    }
  }
}
