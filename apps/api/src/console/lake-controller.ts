import { Controller, HttpStatus, Inject, Query, UseInterceptors } from '@nestjs/common';
import { LIST_PAGE } from '@twinlake/contracts/console';
import type {
  ExceptionPage,
  Graph,
  LakeAnswers,
  PairExplanation,
  Survey,
  TableList,
  TablePage,
} from '@twinlake/contracts/console';
import { DetectorProgress, LakeGuide, Refusal, Serves } from '@twinlake/service';
import { catchUp } from '../catch-up.js';
import { OutageInterceptor } from '../outage-interceptor.js';
import { readParameters } from '../parameters.js';
import {
  DEPTH,
  LAKE_ROUTES,
  neighbourhoodQuerySchema,
  pageQuerySchema,
  pairQuerySchema,
  tableQuerySchema,
  tablesQuerySchema,
} from './lake-routes.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class LakeController {
  constructor(
    @Inject(LakeGuide) private readonly guide: LakeGuide,
    @Inject(DetectorProgress) private readonly detector: DetectorProgress,
  ) {}

  @Serves(LAKE_ROUTES.survey)
  survey(): Promise<Survey> {
    return this.ask('survey');
  }

  @Serves(LAKE_ROUTES.tables)
  tables(@Query() query: unknown): Promise<TableList> {
    const { q = '', page = 1 } = readParameters(tablesQuerySchema, query);
    return this.ask('tables', q, (page - 1) * LIST_PAGE, LIST_PAGE);
  }

  @Serves(LAKE_ROUTES.table)
  table(@Query() query: unknown): Promise<TablePage> {
    return this.ask('table', readParameters(tableQuerySchema, query));
  }

  @Serves(LAKE_ROUTES.neighbourhood)
  neighbourhood(@Query() query: unknown): Promise<Graph> {
    const { depth = DEPTH.standard, ...table } = readParameters(neighbourhoodQuerySchema, query);
    return this.ask('neighbourhood', table, depth);
  }

  @Serves(LAKE_ROUTES.explanation)
  explanation(@Query() query: unknown): Promise<PairExplanation> {
    const { otherNamespace, otherName, ...table } = readParameters(pairQuerySchema, query);
    return this.ask('explanation', table, { namespace: otherNamespace, name: otherName });
  }

  @Serves(LAKE_ROUTES.exceptions)
  exceptions(@Query() query: unknown): Promise<ExceptionPage> {
    const { page = 1 } = readParameters(pageQuerySchema, query);
    return this.ask('exceptions', (page - 1) * LIST_PAGE, LIST_PAGE);
  }

  private async ask<Kind extends keyof LakeAnswers>(
    kind: Kind,
    ...given: Parameters<LakeAnswers[Kind]>
  ): Promise<NonNullable<ReturnType<LakeAnswers[Kind]>>> {
    await catchUp(this.detector);
    const answer = await this.guide.ask(kind, ...given);
    if (answer) return answer;
    throw new Refusal(HttpStatus.NOT_FOUND, 'The lake has no table of that name');
  }
}
