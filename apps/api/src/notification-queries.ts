import { Inject, Injectable } from '@nestjs/common';
import { meets, type Settings } from '@twinlake/contracts';
import { Directory, isUnanswered, SETBACKS, strayOf } from '@twinlake/routing';
import type { Address, NoticeRecord, Setback, Stray } from '@twinlake/routing';
import { FindingRepository, NoticeRepository } from '@twinlake/store';
import { API_SETTINGS } from './api-settings.js';
import { FindingQueries } from './finding-queries.js';
import type { NoticeList, UnreachedList } from './notification-routes.js';
import { pageOf, type Page } from './paging.js';

const SCAN_PAGE = 1000;

@Injectable()
export class NotificationQueries {
  private readonly directory: Directory;

  constructor(
    @Inject(API_SETTINGS) private readonly settings: Settings,
    @Inject(NoticeRepository) private readonly notices: NoticeRepository,
    @Inject(FindingRepository) private readonly findings: FindingRepository,
    @Inject(FindingQueries) private readonly queries: FindingQueries,
  ) {
    this.directory = new Directory(settings.notify);
  }

  async list(
    { limit, after }: Page,
    { outcome, finding }: { outcome?: string; finding?: string },
  ): Promise<NoticeList> {
    const page = { before: after, limit: limit + 1, outcome, findingId: finding };
    const notices = await this.notices.list<NoticeRecord>(page);
    const { rows, next } = pageOf(notices, limit, ({ serial }) => serial);
    return { notices: rows, next };
  }

  /** It routes the open findings afresh, so it needs no teller and knows what the last one found gone. */
  async unreached({ limit, after }: Page, withDetours: boolean): Promise<UnreachedList> {
    const setbacks = await this.notices.notes<Setback>(SETBACKS);
    const isGone = ({ id }: Address): boolean => setbacks.get(id)?.gone === true;
    const strays: { stray: Stray; sequence: number }[] = [];
    let last = await this.queries.startOf(after);
    do {
      const page = await this.findings.listOpen(SCAN_PAGE, last);
      for (const { finding, sequence } of page) {
        if (!meets(finding, this.settings.notify.minConfidence) || !isUnanswered(finding)) continue;
        const stray = strayOf(finding, this.directory.route(finding, isGone));
        if (!stray || (stray.reaches !== 'nobody' && !withDetours)) continue;
        strays.push({ stray, sequence });
      }
      last = page[SCAN_PAGE - 1]?.finding;
    } while (last && strays.length <= limit);
    const { rows, next } = pageOf(strays, limit, ({ sequence }) => sequence);
    return { findings: rows.map(({ stray }) => stray), next };
  }
}
