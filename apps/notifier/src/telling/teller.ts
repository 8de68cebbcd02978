import type { OnApplicationBootstrap } from '@nestjs/common';
import type { Lifetime } from '../lifetime.js';
import type { TellerContext } from './context.js';
import { Term } from './term.js';

/**
 * Tells people of findings. One notifier does so and the others stand by, since a digest and a rate
 * limit span all partitions. It reads the events from the database in which the detector commits them.
 */
export class Teller implements OnApplicationBootstrap {
  private term: Term | null = null;

  constructor(
    private readonly holder: string,
    private readonly context: TellerContext,
    private readonly lifetime: Lifetime,
  ) {}

  onApplicationBootstrap(): void {
    this.lifetime.watch(this.run());
  }

  /** The messages that are due and not yet sent. Null while this notifier is not the teller. */
  async backlog(): Promise<number | null> {
    return (await this.term?.backlog()) ?? null;
  }

  private async run(): Promise<void> {
    const { lifetime, context } = this;
    while (!lifetime.signal.aborted) {
      const term = await lifetime.persist('start telling people', () => this.takeOver());
      if (term) await this.serve(term);
      await lifetime.rest(context.policy.standbyPollMillis);
    }
  }

  private async takeOver(): Promise<Term | null> {
    const { lifetime, context } = this;
    const epoch = await context.store.notices.acquire(this.holder, context.policy.leaseMillis);
    if (epoch === null) return null;
    return Term.begin(epoch, context, (work) => lifetime.persist('note who is told', work));
  }

  private async serve(term: Term): Promise<void> {
    const { lifetime, context } = this;
    this.term = term;
    context.metrics.census = () => term.agenda.census();
    while (!lifetime.signal.aborted && (await term.step())) {
      await lifetime.rest(context.policy.pollMillis);
    }
    context.metrics.census = null;
    await term.end();
  }
}
