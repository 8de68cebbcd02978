import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { readsRows, type CheckRequest, type Settings } from '@twinlake/contracts';
import { FactLog } from '@twinlake/messaging';
import { trail } from '@twinlake/service';
import { CheckRepository, Database } from '@twinlake/store';
import { QueueWorker } from './queue-worker.js';
import { ReviewService } from './review-service.js';
import { VerifierMetrics } from './verifier-metrics.js';
import { VERIFIER_SETTINGS } from './verifier-settings.js';

/** Answers the engine's requests: for checks if it may read rows, and for reviews if it has a model. */
@Injectable()
export class Verifier implements BeforeApplicationShutdown {
  private readonly worker: QueueWorker<CheckRequest>;
  private isSpent = false;
  private checking: Promise<void> = Promise.resolve();

  constructor(
    @Inject(VERIFIER_SETTINGS) private readonly settings: Settings,
    @Inject(Database) database: Database,
    @Inject(CheckRepository) private readonly queue: CheckRepository,
    @Inject(FactLog) log: FactLog,
    @Inject(VerifierMetrics) private readonly metrics: VerifierMetrics,
    @Inject(ReviewService) private readonly reviews: ReviewService,
  ) {
    this.worker = new QueueWorker(queue, database, log);
  }

  /** Resolves at shutdown, or at once if it has neither to do. */
  async run(): Promise<void> {
    if (readsRows(this.settings.verify)) this.checking = this.check();
    await Promise.all([this.checking, this.reviews.run()]);
  }

  /** The due requests that it will answer, which are none while its budget is spent. */
  async backlog(): Promise<number> {
    const isAtWork = readsRows(this.settings.verify) && !this.isSpent;
    return (isAtWork ? await this.queue.unanswered() : 0) + (await this.reviews.backlog());
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.worker.stop();
    await Promise.allSettled([this.checking]);
  }

  private async check(): Promise<void> {
    const { verify } = this.settings;
    const { Allowance, Examiner, openEngines } = await import('@twinlake/verification');
    const examiner = new Examiner(await openEngines(this.settings, verify.locations), verify);
    const allowance = new Allowance(verify.budget);
    try {
      await this.worker.run(verify.budget.concurrency, {
        isPaused: () => {
          this.isSpent = allowance.isSpent(Date.now());
          this.metrics.budgetSpent.set(Number(this.isSpent));
          return this.isSpent;
        },
        answer: async (request) => {
          const step = trail()?.begin('Table examined');
          const answer = await examiner.answer(request, this.worker.signal);
          allowance.spend(answer, Date.now());
          this.metrics.count(answer);
          const { table, container } = request;
          const names = { table: table.ref.name, keeper: container?.ref.name };
          step?.end({ ...names, outcome: answer.check?.outcome, bytes: answer.bytes });
          return answer.facts;
        },
      });
    } finally {
      await examiner.close();
    }
  }
}
