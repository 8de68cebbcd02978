import { noticeRecordSchema, OUTCOMES, straySchema } from '@twinlake/routing';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { next, pageSchema } from './paging.js';

export const noticeFilterSchema = z.object({
  outcome: z.enum(OUTCOMES, `must be one of ${OUTCOMES.join(', ')}`).optional(),
  finding: z.string('must be one id').describe('Only notices that stand for it').optional(),
});

export const unreachedFilterSchema = z.object({
  include: z
    .literal('detours', 'must be detours')
    .describe("Also findings that reach a fallback, or that pass over an owner's gone address")
    .optional(),
});

const noticeListSchema = z.object({ notices: z.array(noticeRecordSchema), next });
export type NoticeList = z.infer<typeof noticeListSchema>;

const unreachedListSchema = z.object({ findings: z.array(straySchema), next });
export type UnreachedList = z.infer<typeof unreachedListSchema>;

const refusals = { 400: 'A parameter is not valid' };

export const NOTIFICATION_ROUTES = {
  notices: {
    id: 'listNotices',
    method: 'get',
    path: '/api/v1/notices',
    permission: 'read',
    summary: 'List the messages to people, newest first, with those of shadow mode',
    parameters: { query: pageSchema.extend(noticeFilterSchema.shape) },
    answer: { description: 'A page of notices', schema: noticeListSchema },
    refusals,
  },
  unreached: {
    id: 'listUnreached',
    method: 'get',
    path: '/api/v1/unreached',
    permission: 'read',
    summary: 'List the findings that reach nobody, best first',
    parameters: { query: pageSchema.extend(unreachedFilterSchema.shape) },
    answer: { description: 'A page of findings, each with its cause', schema: unreachedListSchema },
    refusals,
  },
} satisfies Record<string, Route>;
