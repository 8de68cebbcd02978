import {
  exceptionPageSchema,
  graphSchema,
  LIST_PAGE,
  pairExplanationSchema,
  surveySchema,
  tableListSchema,
  tablePageSchema,
} from '@twinlake/contracts/console';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { pageNumber, requiredText, searchWords, wholeNumber } from './parameters.js';

export const DEPTH = { standard: 2, most: 5 };

export const pageQuerySchema = z.object({ page: pageNumber });
export const tablesQuerySchema = pageQuerySchema.extend({
  q: searchWords("Words that must all be in the table's namespace or name"),
});
export const tableQuerySchema = z.object({ namespace: requiredText, name: requiredText });
export const neighbourhoodQuerySchema = tableQuerySchema.extend({
  depth: wholeNumber(DEPTH.most, `Steps each way, ${DEPTH.standard} by default`),
});
export const pairQuerySchema = tableQuerySchema.extend({
  otherNamespace: requiredText,
  otherName: requiredText,
});

const away = { 503: 'No detector answers' };
const invalid = { ...away, 400: 'A parameter is not valid' };
const aboutTable = { ...invalid, 404: 'The lake has no such table' };

/** The detector's engine answers these. */
export const LAKE_ROUTES = {
  survey: {
    id: 'getSurvey',
    method: 'get',
    path: '/api/v1/lake',
    permission: 'read',
    summary: 'Get the funnel of stages, and what Twinlake cannot see',
    answer: { description: 'The counts', schema: surveySchema },
    refusals: away,
  },
  tables: {
    id: 'searchTables',
    method: 'get',
    path: '/api/v1/tables',
    permission: 'read',
    summary: 'Search the tables by name',
    parameters: { query: tablesQuerySchema },
    answer: { description: `A page of ${LIST_PAGE} tables`, schema: tableListSchema },
    refusals: invalid,
  },
  table: {
    id: 'getTable',
    method: 'get',
    path: '/api/v1/table',
    permission: 'read',
    summary: 'Get a table by any of its names, with its schema clusters',
    parameters: { query: tableQuerySchema },
    answer: { description: 'The table', schema: tablePageSchema },
    refusals: aboutTable,
  },
  neighbourhood: {
    id: 'getNeighbourhood',
    method: 'get',
    path: '/api/v1/neighbourhood',
    permission: 'read',
    summary: "Get the part of a table's lineage that a picture can hold",
    parameters: { query: neighbourhoodQuerySchema },
    answer: { description: 'The nearest tables, and the edges between them', schema: graphSchema },
    refusals: aboutTable,
  },
  explanation: {
    id: 'explainPair',
    method: 'get',
    path: '/api/v1/explanation',
    permission: 'read',
    summary: 'Say why two tables are, or are not, a finding',
    parameters: { query: pairQuerySchema },
    answer: { description: 'Every verdict, in both directions', schema: pairExplanationSchema },
    refusals: aboutTable,
  },
  exceptions: {
    id: 'listExceptions',
    method: 'get',
    path: '/api/v1/exceptions',
    permission: 'read',
    summary: 'List the findings that a decision, the configuration or a review hides',
    parameters: { query: pageQuerySchema },
    answer: { description: `A page of ${LIST_PAGE} findings`, schema: exceptionPageSchema },
    refusals: invalid,
  },
} satisfies Record<string, Route>;
