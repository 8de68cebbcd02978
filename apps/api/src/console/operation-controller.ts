import type { IncomingMessage } from 'node:http';
import { Controller, Inject, Req, UseInterceptors } from '@nestjs/common';
import type { DeadLetterList, Replay, Undelivered } from '@twinlake/contracts/console';
import { Serves } from '@twinlake/service';
import { OutageInterceptor } from '../outage-interceptor.js';
import { readJsonBody } from '../parameters.js';
import { DeadLetters } from './dead-letters.js';
import {
  LETTERS_SHOWN,
  OPERATION_ROUTES,
  REPLAY_BYTES,
  replayRequestSchema,
} from './operation-routes.js';
import { UndeliveredQueries } from './undelivered-queries.js';

@Controller()
export class OperationController {
  constructor(
    @Inject(DeadLetters) private readonly letters: DeadLetters,
    @Inject(UndeliveredQueries) private readonly queries: UndeliveredQueries,
  ) {}

  @Serves(OPERATION_ROUTES.deadLetters)
  deadLetters(): Promise<DeadLetterList> {
    return this.letters.newest(LETTERS_SHOWN);
  }

  @Serves(OPERATION_ROUTES.replay)
  async replay(@Req() request: IncomingMessage): Promise<Replay> {
    const { ids } = await readJsonBody(replayRequestSchema, request, REPLAY_BYTES);
    return this.letters.replay(ids);
  }

  @Serves(OPERATION_ROUTES.undelivered)
  @UseInterceptors(OutageInterceptor)
  undelivered(): Promise<Undelivered> {
    return this.queries.list();
  }
}
