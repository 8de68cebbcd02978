import { Controller, Inject, Param, Query, UseInterceptors } from '@nestjs/common';
import { Serves } from '@twinlake/service';
import { OutageInterceptor } from './outage-interceptor.js';
import { API_ROUTES, type FindingList, type FindingRecord } from './api-routes.js';
import { FindingQueries } from './finding-queries.js';
import { readPage } from './paging.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class FindingController {
  constructor(@Inject(FindingQueries) private readonly queries: FindingQueries) {}

  @Serves(API_ROUTES.findings)
  list(@Query() query: unknown): Promise<FindingList> {
    return this.queries.list(readPage(query));
  }

  @Serves(API_ROUTES.finding)
  get(@Param('id') id: string, @Query() query: unknown): Promise<FindingRecord> {
    return this.queries.get(id, readPage(query));
  }
}
