import { Controller, Inject, Query, UseInterceptors } from '@nestjs/common';
import { Serves } from '@twinlake/service';
import { FactQueries } from './fact-queries.js';
import { FACT_ROUTES, type FactList } from './fact-routes.js';
import { OutageInterceptor } from './outage-interceptor.js';
import { readPage } from './paging.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class FactController {
  constructor(@Inject(FactQueries) private readonly queries: FactQueries) {}

  @Serves(FACT_ROUTES.facts)
  list(@Query() query: unknown): Promise<FactList> {
    return this.queries.list(readPage(query));
  }
}
