import { Inject, Injectable } from '@nestjs/common';
import { isActive, type Results } from '@twinlake/contracts';
import { Answers, Savings } from '@twinlake/decisions';
import { AuditRepository, RemovalRepository } from '@twinlake/store';
import type { AuditPage, RemovalPage } from './decision-routes.js';
import { pageOf, type Page } from './paging.js';

const BATCH = 1000;

@Injectable()
export class AuditQueries {
  constructor(
    @Inject(AuditRepository) private readonly audit: AuditRepository,
    @Inject(RemovalRepository) private readonly removalRecords: RemovalRepository,
  ) {}

  async entries(
    { limit, after }: Page,
    order: 'oldest' | 'newest',
    findingId?: string,
  ): Promise<AuditPage> {
    const page = { limit: limit + 1, findingId };
    const entries = await (order === 'oldest'
      ? this.audit.list({ ...page, after: after ?? 0 })
      : this.audit.latest({ ...page, before: after ?? undefined }));
    const { rows, next } = pageOf(entries, limit, serialOf);
    return { entries: rows, next };
  }

  async removals({ limit, after }: Page, active?: true): Promise<RemovalPage> {
    const records = await this.removalRecords.list(after ?? 0, limit + 1, active);
    const { rows, next } = pageOf(records, limit, serialOf);
    return { removals: rows.map(({ removal }) => removal), next };
  }

  async results(): Promise<Results> {
    const [answers, realised, underWay] = [new Answers(), new Savings(), new Savings()];
    for await (const entry of all((after) => this.audit.list({ after, limit: BATCH }))) {
      answers.add(entry);
    }
    for await (const { removal } of all((after) => this.removalRecords.list(after, BATCH))) {
      if (removal.state === 'dropped') realised.add(removal);
      else if (isActive(removal) && removal.state !== 'restoring') underWay.add(removal);
    }
    return { answers: answers.total(), realised: realised.total(), underWay: underWay.total() };
  }
}

function serialOf({ serial }: { serial: number }): number {
  return serial;
}

async function* all<Row extends { serial: number }>(
  read: (after: number) => Promise<Row[]>,
): AsyncGenerator<Row, void> {
  let rows = await read(0);
  while (rows.length > 0) {
    yield* rows;
    rows = await read(Math.max(...rows.map(serialOf)));
  }
}
