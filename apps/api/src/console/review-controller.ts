import type { IncomingMessage } from 'node:http';
import { Controller, Inject, Param, Query, Req, UseInterceptors } from '@nestjs/common';
import type { Case, Comparison, Overview, QueuePage } from '@twinlake/contracts/console';
import { callerOf, Serves } from '@twinlake/service';
import { OutageInterceptor } from '../outage-interceptor.js';
import { readParameters } from '../parameters.js';
import { Board } from './board.js';
import { Cases } from './cases.js';
import { queueQuerySchema, REVIEW_ROUTES } from './review-routes.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class ReviewController {
  constructor(
    @Inject(Board) private readonly board: Board,
    @Inject(Cases) private readonly cases: Cases,
  ) {}

  @Serves(REVIEW_ROUTES.overview)
  overview(): Promise<Overview> {
    return this.board.overview();
  }

  @Serves(REVIEW_ROUTES.queue)
  queue(@Query() query: unknown, @Req() request: IncomingMessage): Promise<QueuePage> {
    const { page = 1, ...filter } = readParameters(queueQuerySchema, query);
    return this.board.queue(filter, page, callerOf(request));
  }

  @Serves(REVIEW_ROUTES.case)
  case(@Param('id') id: string, @Req() request: IncomingMessage): Promise<Case> {
    return this.cases.of(id, callerOf(request));
  }

  @Serves(REVIEW_ROUTES.comparison)
  comparison(@Param('id') id: string): Promise<Comparison> {
    return this.cases.comparison(id);
  }

  @Serves(REVIEW_ROUTES.check)
  check(@Param('id') id: string, @Req() request: IncomingMessage): Promise<void> {
    return this.cases.askForCheck(id, callerOf(request));
  }
}
