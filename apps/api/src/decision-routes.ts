import { auditEntrySchema, removalSchema, resultsSchema } from '@twinlake/contracts';
import { bulkResultSchema } from '@twinlake/contracts/console';
import { decisionRequestSchema, decisionResultSchema } from '@twinlake/decisions';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { badPage, next, pageSchema } from './paging.js';

const auditPageSchema = z.object({ entries: z.array(auditEntrySchema), next });
export type AuditPage = z.infer<typeof auditPageSchema>;

const removalPageSchema = z.object({ removals: z.array(removalSchema), next });
export type RemovalPage = z.infer<typeof removalPageSchema>;

const ID_RULE = "must be a finding's id";

export const auditQuerySchema = pageSchema.extend({
  finding: z
    .string(ID_RULE)
    .regex(/^\w*$/, ID_RULE)
    .describe('Only the entries about this finding')
    .optional(),
  order: z.enum(['oldest', 'newest'], 'must be oldest or newest').optional(),
});

export const removalQuerySchema = pageSchema.extend({
  state: z.literal('active', 'must be active').describe('Only those in progress').optional(),
});

export const DECISION_BYTES = 64 * 1024;

const BULK_ACTIONS = ['keep', 'not-duplicate', 'snooze', 'align', 'reopen'] as const;
const MOST_AT_ONCE = 200;
const BULK_RULE = `must be a list of 1 to ${MOST_AT_ONCE} findings`;
const { reason, until, seen } = decisionRequestSchema.shape;

export const bulkRequestSchema = z.strictObject({
  action: z.enum(
    BULK_ACTIONS,
    `must be one of ${BULK_ACTIONS.join(', ')}. A table is removed only by a decision of its own`,
  ),
  reason,
  until,
  findings: z
    .array(z.strictObject({ id: z.string(ID_RULE), seen }), BULK_RULE)
    .min(1, BULK_RULE)
    .max(MOST_AT_ONCE, BULK_RULE),
});

export type BulkRequest = z.infer<typeof bulkRequestSchema>;

export const DECISION_ROUTES = {
  decide: {
    id: 'decide',
    method: 'post',
    path: '/api/v1/findings/{id}/decisions',
    permission: 'decide',
    summary: 'Decide on a finding',
    parameters: { path: z.object({ id: z.string() }) },
    body: decisionRequestSchema,
    answer: { description: 'The decision is durable', schema: decisionResultSchema },
    refusals: {
      400: 'The body is not a valid decision',
      403: "The caller is neither one of the table's owners nor an admin",
      404: 'No finding has had this id',
      409: 'The finding is resolved or has changed, another decision stands, or removal is unsafe',
      413: `The body is larger than ${DECISION_BYTES / 1024} kB`,
    },
  },
  decideAll: {
    id: 'decideAll',
    method: 'post',
    path: '/api/v1/decisions',
    permission: 'decide',
    summary: 'Take one decision on several findings',
    body: bulkRequestSchema,
    answer: { description: 'What came of each', schema: bulkResultSchema },
    refusals: {
      400: 'The body is not valid',
      413: `The body is larger than ${DECISION_BYTES / 1024} kB`,
    },
  },
  audit: {
    id: 'listAuditEntries',
    method: 'get',
    path: '/api/v1/audit',
    permission: 'read',
    summary: 'Read the audit log, oldest first by default',
    parameters: { query: auditQuerySchema },
    answer: { description: 'A page of entries', schema: auditPageSchema },
    refusals: { 400: badPage },
  },
  removals: {
    id: 'listRemovals',
    method: 'get',
    path: '/api/v1/removals',
    permission: 'read',
    summary: 'List the removals, oldest first',
    parameters: { query: removalQuerySchema },
    answer: { description: 'A page of removals', schema: removalPageSchema },
    refusals: { 400: badPage },
  },
  results: {
    id: 'getResults',
    method: 'get',
    path: '/api/v1/results',
    permission: 'read',
    summary: "Get the precision that owners' answers imply, and the savings",
    answer: { description: 'The totals', schema: resultsSchema },
  },
} satisfies Record<string, Route>;
