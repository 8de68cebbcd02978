import { HttpStatus, Inject, Injectable } from '@nestjs/common';
import type { Finding } from '@twinlake/contracts';
import type { FindingEvent } from '@twinlake/messaging';
import { DetectorProgress, Refusal } from '@twinlake/service';
import { EventRepository, FindingRepository } from '@twinlake/store';
import type { StoredEvent, StoredFinding } from '@twinlake/store';
import type { FindingList, FindingRecord } from './api-routes.js';
import { catchUp } from './catch-up.js';
import { CURSOR_RULE, pageOf, type Page } from './paging.js';

@Injectable()
export class FindingQueries {
  constructor(
    @Inject(FindingRepository) private readonly findings: FindingRepository,
    @Inject(EventRepository) private readonly events: EventRepository,
    @Inject(DetectorProgress) private readonly detector: DetectorProgress,
  ) {}

  async list({ limit, after }: Page): Promise<FindingList> {
    const open = await this.findings.listOpen(limit + 1, await this.startOf(after));
    const { rows, next } = pageOf(open, limit, ({ sequence }) => sequence);
    return { findings: rows.map(({ finding }) => finding), next };
  }

  /** The finding after which a page of open ones starts, once acknowledged events have taken effect. */
  async startOf(after: Page['after']): Promise<Finding | undefined> {
    const last = after === null ? undefined : await this.findingAt(after);
    await catchUp(this.detector);
    return last;
  }

  /** An open or resolved finding, once acknowledged events have taken effect. */
  async current(id: string): Promise<StoredFinding> {
    await catchUp(this.detector);
    const stored = await this.findings.find(id);
    if (!stored) throw new Refusal(HttpStatus.NOT_FOUND, 'No finding has had this id');
    return stored;
  }

  async get(id: string, { limit, after }: Page): Promise<FindingRecord> {
    const stored = await this.current(id);
    if (after !== null && (await this.findingAt(after)).id !== id) throw badCursor();
    const events = await this.events.list({ findingId: id, after: after ?? 0, limit: limit + 1 });
    // The history ends at the state that is shown, even if the finding has changed meanwhile.
    const history = events.filter(({ sequence }) => sequence <= stored.sequence);
    const { rows, next } = pageOf(history, limit, ({ sequence }) => sequence);
    const status = stored.open ? 'open' : 'resolved';
    return { finding: stored.finding, status, history: rows.map(parseEvent), next };
  }

  private async findingAt(sequence: number): Promise<Finding> {
    const event = await this.events.find(sequence);
    if (!event) throw badCursor();
    return parseEvent(event).data;
  }
}

function parseEvent(event: StoredEvent): FindingEvent {
  return JSON.parse(event.body) as FindingEvent;
}

function badCursor(): Refusal {
  return new Refusal(HttpStatus.BAD_REQUEST, `cursor ${CURSOR_RULE}`);
}
