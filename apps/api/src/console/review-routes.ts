import { HttpStatus } from '@nestjs/common';
import { CONFIDENCES, findingSchema } from '@twinlake/contracts';
import {
  caseSchema,
  comparisonSchema,
  overviewSchema,
  queuePageSchema,
} from '@twinlake/contracts/console';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { optionalChoice, optionalText, pageNumber, searchWords } from './parameters.js';

const named = optionalText('`(none)` stands for an unknown one');

export const queueQuerySchema = z.object({
  q: searchWords("Words that must all be in the table's or keeper's name, an owner or the domain"),
  confidence: optionalChoice(CONFIDENCES),
  action: optionalChoice(findingSchema.shape.action.options),
  domain: named,
  layer: named,
  owner: named,
  keeper: optionalText("A group's `keeperId`"),
  page: pageNumber,
});

const path = z.object({ id: z.string() });
const unknown = 'No finding has had this id';

export const REVIEW_ROUTES = {
  overview: {
    id: 'getOverview',
    method: 'get',
    path: '/api/v1/overview',
    permission: 'read',
    summary: 'Sum up the open findings, and their number over time',
    answer: { description: 'The totals', schema: overviewSchema },
  },
  queue: {
    id: 'getQueue',
    method: 'get',
    path: '/api/v1/queue',
    permission: 'read',
    summary: 'Search and filter the open findings, grouped by keeper',
    parameters: { query: queueQuerySchema },
    answer: { description: 'A page of groups, best first', schema: queuePageSchema },
    refusals: { 400: 'A parameter is not valid' },
  },
  case: {
    id: 'getCase',
    method: 'get',
    path: '/api/v1/findings/{id}/case',
    permission: 'read',
    summary: 'Get a finding with its twins, its decisions and what stands against its removal',
    parameters: { path },
    answer: { description: 'The case', schema: caseSchema },
    refusals: { 404: unknown },
  },
  comparison: {
    id: 'getComparison',
    method: 'get',
    path: '/api/v1/findings/{id}/comparison',
    permission: 'read',
    summary: "Get the columns of a finding's two tables, and the lineage around them",
    parameters: { path },
    answer: { description: 'The tables as they are now', schema: comparisonSchema },
    refusals: { 404: `${unknown}, or one of its tables is gone`, 503: 'No detector answers' },
  },
  check: {
    id: 'askForCheck',
    method: 'post',
    path: '/api/v1/findings/{id}/checks',
    permission: 'decide',
    summary: "Have a finding's rows compared now, ahead of all other checks",
    parameters: { path },
    answer: {
      description: 'The check waits for a verifier, and the finding will show its result',
      status: HttpStatus.ACCEPTED,
    },
    refusals: {
      403: "The caller is neither one of the table's owners nor an admin",
      404: unknown,
      409: 'The finding is resolved, or the configuration gives the verifier nothing to read',
      503: 'No detector answers',
    },
  },
} satisfies Record<string, Route>;
