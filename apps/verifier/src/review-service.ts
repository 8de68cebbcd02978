import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { reviewInForce } from '@twinlake/contracts';
import type { Fact, ReviewRequest, ReviewSettings, Settings } from '@twinlake/contracts';
import { FactLog } from '@twinlake/messaging';
import { Reviewer, type Ledger } from '@twinlake/review';
import { CheckRepository, Database, type ReviewRepository } from '@twinlake/store';
import { QueueWorker } from './queue-worker.js';
import { ReviewMetrics } from './review-metrics.js';
import { VERIFIER_SETTINGS } from './verifier-settings.js';

const SPENT_MILLIS = 10_000;
/** A request that is turned down costs no budget, so only this keeps a long queue off the endpoint. */
const UNAVAILABLE_MILLIS = { first: 500, most: 300_000 };

/** Asks the configured model about suspected findings. It needs no access to rows. */
@Injectable()
export class ReviewService implements BeforeApplicationShutdown {
  private readonly repository: ReviewRepository;
  private readonly worker: QueueWorker<ReviewRequest>;
  private running: Promise<void> = Promise.resolve();
  private pausedUntil = 0;
  private unavailableStreak = 0;

  constructor(
    @Inject(VERIFIER_SETTINGS) private readonly settings: Settings,
    @Inject(Database) database: Database,
    @Inject(CheckRepository) { reviews }: CheckRepository,
    @Inject(FactLog) log: FactLog,
    @Inject(ReviewMetrics) private readonly metrics: ReviewMetrics,
  ) {
    this.repository = reviews;
    this.worker = new QueueWorker(reviews, database, log);
  }

  /** Resolves at shutdown, or at once if the review is off. */
  run(): Promise<void> {
    const review = reviewInForce(this.settings);
    if (review) this.running = this.serve(review);
    return this.running;
  }

  /** The due requests, unless the budget is spent or the model is away. */
  async backlog(): Promise<number> {
    const isAtWork = reviewInForce(this.settings) !== null && Date.now() >= this.pausedUntil;
    return isAtWork ? this.repository.unanswered() : 0;
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.worker.stop();
    await Promise.allSettled([this.running]);
  }

  private async serve(review: ReviewSettings): Promise<void> {
    const reviewer = await Reviewer.open(review, this.ledger());
    await this.worker.run(review.concurrency, {
      isPaused: () => Date.now() < this.pausedUntil,
      answer: (request) => this.answer(reviewer, request),
    });
  }

  private async answer(reviewer: Reviewer, request: ReviewRequest): Promise<Fact[] | null> {
    const outcome = await reviewer.review(request, this.worker.signal);
    this.metrics.budgetSpent.set(Number(!outcome));
    if (!outcome) {
      this.pausedUntil = Date.now() + SPENT_MILLIS;
      return null;
    }
    this.metrics.count(outcome);
    if (outcome.cause === 'unavailable') {
      const { first, most } = UNAVAILABLE_MILLIS;
      this.pausedUntil = Date.now() + Math.min(first * 2 ** this.unavailableStreak++, most);
    } else if (!outcome.isCached) this.unavailableStreak = 0;
    return [outcome.fact];
  }

  /** If the database loses an acknowledgement, one request's cost is booked or corrected twice. */
  private ledger(): Ledger {
    const { repository, worker } = this;
    return {
      recall: (key) => worker.insist(() => repository.recall(key)),
      remember: (key, answer) => worker.insist(() => repository.remember(key, answer)),
      reserve: (tokens, budget) => worker.insist(() => repository.reserve(tokens, budget)),
      correct: (day, change) => worker.insist(() => repository.correct(day, change)),
    };
  }
}
