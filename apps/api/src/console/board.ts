import { Inject, Injectable } from '@nestjs/common';
import type { Finding } from '@twinlake/contracts';
import type { Case, Overview, QueueFilter, QueuePage, Totals } from '@twinlake/contracts/console';
import { Queue, summaryOf, totalsOf, trendOf, type HourCount } from '@twinlake/insight';
import { DetectorProgress, type Caller } from '@twinlake/service';
import { EventRepository, FindingRepository } from '@twinlake/store';
import pLimit from 'p-limit';
import { catchUp } from '../catch-up.js';
import { speaksFor } from '../speaks-for.js';

const BATCH = 1000;
const TWINS_SHOWN = 20;

/** What is known of the findings up to one event. */
class Picture {
  readonly queue = new Queue();
  readonly hours = new Map<number, HourCount>();
  totals: Totals | null = null;
  /** The last events that the queue and the hours reflect. */
  queued = 0;
  counted = 0;
}

/**
 * The open findings in memory, for questions that no index answers: search, facets and totals. It is
 * filled at the first question, and each later one reads only what has changed.
 */
@Injectable()
export class Board {
  private picture = new Picture();
  private readonly inTurn = pLimit(1);

  constructor(
    @Inject(FindingRepository) private readonly findings: FindingRepository,
    @Inject(EventRepository) private readonly events: EventRepository,
    @Inject(DetectorProgress) private readonly detector: DetectorProgress,
  ) {}

  async queue(filter: QueueFilter, page: number, caller: Caller): Promise<QueuePage> {
    const found = await this.read(({ queue }) => queue.page(filter, page));
    const shown = found.groups.flatMap(({ findings }) => findings);
    return { ...found, barred: shown.filter((one) => !speaksFor(caller, one)).map(({ id }) => id) };
  }

  overview(): Promise<Overview> {
    return this.read(async (picture) => {
      await this.countHours(picture);
      picture.totals ??= totalsOf(picture.queue.findings());
      return { ...picture.totals, trend: trendOf([...picture.hours.values()], Date.now()) };
    });
  }

  twinsOf(finding: Finding): Promise<Case['twins']> {
    const { isTwin, keeperId } = summaryOf(finding);
    if (!isTwin) return Promise.resolve({ count: 0, first: [] });
    return this.read(({ queue }) => {
      const twins = queue.findings().filter((other) => other.isTwin && other.keeperId === keeperId);
      return { count: twins.length, first: twins.slice(0, TWINS_SHOWN) };
    });
  }

  /** Questions take turns, so that no change is applied twice. */
  private async read<Answer>(ask: (picture: Picture) => Answer | Promise<Answer>): Promise<Answer> {
    await catchUp(this.detector);
    return this.inTurn(async () => ask(await this.renewed()));
  }

  private async renewed(): Promise<Picture> {
    const newest = await this.events.lastSequence();
    // The database was restored from a backup.
    if (newest < this.picture.queued) this.picture = new Picture();
    const { picture } = this;
    while (picture.queued < newest) {
      const changes = await this.findings.changedSince(picture.queued, BATCH);
      for (const { id, finding } of changes) {
        if (finding) picture.queue.put(summaryOf(finding));
        else picture.queue.delete(id);
      }
      picture.queued = changes.at(-1)?.sequence ?? newest;
      picture.totals = null;
    }
    return picture;
  }

  private async countHours(picture: Picture): Promise<void> {
    const { hours, counted, queued } = picture;
    if (counted === queued) return;
    for (const { at, detected, resolved } of await this.events.countByHour(counted, queued)) {
      const before = hours.get(at) ?? { detected: 0, resolved: 0 };
      hours.set(at, {
        at,
        detected: before.detected + detected,
        resolved: before.resolved + resolved,
      });
    }
    picture.counted = queued;
  }
}
