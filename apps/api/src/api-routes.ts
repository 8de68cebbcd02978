import { findingSchema } from '@twinlake/contracts';
import { findingEventSchema } from '@twinlake/messaging';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { badPage, next, pageSchema } from './paging.js';
import { resumeSchema } from './parameters.js';

const findingListSchema = z.object({ findings: z.array(findingSchema), next });
export type FindingList = z.infer<typeof findingListSchema>;

const findingRecordSchema = z.object({
  finding: findingSchema,
  status: z.enum(['open', 'resolved']),
  history: z.array(findingEventSchema).describe('Oldest first'),
  next,
});
export type FindingRecord = z.infer<typeof findingRecordSchema>;

const routeListSchema = z.object({
  name: z.literal('Twinlake'),
  routes: z.array(z.object({ method: z.string(), path: z.string(), summary: z.string() })),
});
export type RouteList = z.infer<typeof routeListSchema>;

export const API_ROUTES = {
  findings: {
    id: 'listFindings',
    method: 'get',
    path: '/api/v1/findings',
    permission: 'read',
    summary: 'List the open findings, best first',
    parameters: { query: pageSchema },
    answer: { description: 'A page of findings', schema: findingListSchema },
    refusals: { 400: badPage },
  },
  finding: {
    id: 'getFinding',
    method: 'get',
    path: '/api/v1/findings/{id}',
    permission: 'read',
    summary: 'Get an open or resolved finding, with its history',
    parameters: { path: z.object({ id: z.string() }), query: pageSchema },
    answer: { description: 'The finding and a page of its history', schema: findingRecordSchema },
    refusals: { 400: badPage, 404: 'No finding has had this id' },
  },
  events: {
    id: 'streamEvents',
    method: 'get',
    path: '/api/v1/events',
    permission: 'read',
    summary: 'Follow changes of findings as server-sent events',
    parameters: { header: resumeSchema },
    answer: {
      description: 'Each `data` is a FindingEvent, and each `id` is its id',
      type: 'text/event-stream',
      schema: z.string(),
    },
    refusals: { 400: 'Last-Event-ID names no event of this server' },
  },
  openApi: {
    id: 'getOpenApi',
    method: 'get',
    path: '/openapi.json',
    permission: 'read',
    summary: "Get this API's description",
    answer: { description: 'An OpenAPI 3.1 document', schema: z.looseObject({}) },
  },
  index: {
    id: 'listRoutes',
    method: 'get',
    path: '/api/v1/routes',
    permission: 'read',
    summary: 'List the routes',
    answer: { description: 'Every route of this server', schema: routeListSchema },
  },
} satisfies Record<string, Route>;
