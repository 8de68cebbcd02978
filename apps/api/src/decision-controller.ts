import type { IncomingMessage } from 'node:http';
import { Controller, Inject, Param, Query, Req, UseInterceptors } from '@nestjs/common';
import type { Results } from '@twinlake/contracts';
import type { BulkResult } from '@twinlake/contracts/console';
import { decisionRequestSchema, type DecisionResult } from '@twinlake/decisions';
import { callerOf, Serves } from '@twinlake/service';
import { AuditQueries } from './audit-queries.js';
import {
  auditQuerySchema,
  bulkRequestSchema,
  DECISION_BYTES,
  DECISION_ROUTES,
  removalQuerySchema,
} from './decision-routes.js';
import type { AuditPage, RemovalPage } from './decision-routes.js';
import { Decisions } from './decisions.js';
import { OutageInterceptor } from './outage-interceptor.js';
import { readPage } from './paging.js';
import { readJsonBody, readParameters } from './parameters.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class DecisionController {
  constructor(
    @Inject(Decisions) private readonly decisions: Decisions,
    @Inject(AuditQueries) private readonly queries: AuditQueries,
  ) {}

  @Serves(DECISION_ROUTES.decide)
  async decide(@Param('id') id: string, @Req() request: IncomingMessage): Promise<DecisionResult> {
    const decision = await readJsonBody(decisionRequestSchema, request, DECISION_BYTES);
    return this.decisions.take(id, decision, callerOf(request));
  }

  @Serves(DECISION_ROUTES.decideAll)
  async decideAll(@Req() request: IncomingMessage): Promise<BulkResult> {
    const decision = await readJsonBody(bulkRequestSchema, request, DECISION_BYTES);
    return this.decisions.takeAll(decision, callerOf(request));
  }

  @Serves(DECISION_ROUTES.audit)
  audit(@Query() query: unknown): Promise<AuditPage> {
    const { finding, order = 'oldest' } = readParameters(auditQuerySchema, query);
    return this.queries.entries(readPage(query), order, finding || undefined);
  }

  @Serves(DECISION_ROUTES.removals)
  removals(@Query() query: unknown): Promise<RemovalPage> {
    const { state } = readParameters(removalQuerySchema, query);
    return this.queries.removals(readPage(query), state && true);
  }

  @Serves(DECISION_ROUTES.results)
  results(): Promise<Results> {
    return this.queries.results();
  }
}
