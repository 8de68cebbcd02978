import { Inject, Injectable } from '@nestjs/common';
import { SHARED_FACTS_FORMAT, toShared } from '@twinlake/contracts';
import { decodeFacts } from '@twinlake/messaging';
import { DetectorProgress } from '@twinlake/service';
import { DetectorRepository } from '@twinlake/store';
import type { FactList } from './fact-routes.js';
import { catchUp } from './catch-up.js';
import { toCursor, type Page } from './paging.js';

/** A page ends with the fact that takes it to this many characters. */
const PAGE_SIZE = 4 * 1024 * 1024;

@Injectable()
export class FactQueries {
  constructor(
    @Inject(DetectorRepository) private readonly state: DetectorRepository,
    @Inject(DetectorProgress) private readonly detector: DetectorProgress,
  ) {}

  /** Pages need no snapshot: a fact is deleted only once others that are kept have superseded it. */
  async list({ limit, after }: Page): Promise<FactList> {
    if (after === null) await catchUp(this.detector);
    const rows = await this.state.retained({ after: after ?? 0, limit, size: PAGE_SIZE });
    const last = rows.at(-1);
    const size = rows.reduce((sum, { fact }) => sum + fact.length, 0);
    const isFull = rows.length === limit || size >= PAGE_SIZE;
    return {
      format: SHARED_FACTS_FORMAT,
      facts: rows
        .flatMap(({ format, fact }) => decodeFacts({ format, facts: `[${fact}]` }))
        .flatMap((fact) => toShared(fact) ?? []),
      next: last && isFull ? toCursor(last.serial) : null,
    };
  }
}
