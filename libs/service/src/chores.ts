import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { ChoreRepository, Database } from '@twinlake/store';
import { Counter, Gauge, Registry } from 'prom-client';
import { logFault } from './log.js';

const LEASE_MILLIS = 30_000;
const RENEW_MILLIS = 10_000;
const LONGEST_POLL_MILLIS = 5000;
const LONGEST_RETRY_MILLIS = 300_000;

/** Work that is done again and again. If a lease lapses two replicas may do it at once, which must be harmless. */
export interface Chore {
  name: string;
  everyMillis: number;
  work(signal: AbortSignal): Promise<void>;
}

/** Does each chore on its schedule, in whichever replica finds it due. */
@Injectable()
export class Chores implements BeforeApplicationShutdown {
  private readonly holder = randomUUID();
  private readonly stopping = new AbortController();
  private running: Promise<unknown> = Promise.resolve();
  private readonly runs: Counter<'chore' | 'outcome'>;
  private readonly doneAt: Gauge<'chore'>;

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(ChoreRepository) private readonly schedule: ChoreRepository,
    @Inject(Registry) registry: Registry,
  ) {
    this.runs = new Counter({
      name: 'twinlake_chore_runs_total',
      help: 'Crawls and appends to the history, by whether they were done or failed',
      labelNames: ['chore', 'outcome'],
      registers: [registry],
    });
    this.doneAt = new Gauge({
      name: 'twinlake_chore_done_timestamp_seconds',
      help: 'When this process last finished the chore',
      labelNames: ['chore'],
      registers: [registry],
    });
  }

  /** Resolves at shutdown, and never rejects. */
  async run(chores: readonly Chore[]): Promise<void> {
    await (this.running = Promise.all(chores.map((chore) => this.repeat(chore))));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async repeat(chore: Chore): Promise<void> {
    const { signal } = this.stopping;
    const { name, everyMillis: every } = chore;
    for (const outcome of ['done', 'failed']) this.runs.inc({ chore: name, outcome }, 0);
    do {
      try {
        await this.database.ready(signal);
        signal.throwIfAborted();
        if (await this.schedule.claim(name, this.holder, { lease: LEASE_MILLIS, every })) {
          await this.schedule.release(name, this.holder, await this.attempt(chore));
        }
      } catch {
        // The database's outages are reported where it is watched.
      }
    } while (
      await sleep(Math.min(every / 4, LONGEST_POLL_MILLIS), true, { signal }).catch(() => false)
    );
  }

  /** Gives the time until the next attempt. */
  private async attempt(chore: Chore): Promise<number> {
    const { signal } = this.stopping;
    const { name, everyMillis } = chore;
    const renewal = setInterval(() => {
      this.schedule.renew(name, this.holder, LEASE_MILLIS).catch(() => undefined);
    }, RENEW_MILLIS);
    try {
      await chore.work(signal);
      this.runs.inc({ chore: name, outcome: 'done' });
      this.doneAt.setToCurrentTime({ chore: name });
      return everyMillis;
    } catch (fault) {
      if (signal.aborted) return 0;
      this.runs.inc({ chore: name, outcome: 'failed' });
      logFault(`The chore "${name}" failed, and will be tried again`, fault);
      return Math.min(everyMillis, LONGEST_RETRY_MILLIS);
    } finally {
      clearInterval(renewal);
    }
  }
}
