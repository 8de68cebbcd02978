import { SHARED_FACTS_FORMAT, SHARED_KINDS, type SharedFact } from '@twinlake/contracts';
import type { Route } from '@twinlake/service';
import { z } from 'zod';
import { badPage, next, pageSchema } from './paging.js';

const factListSchema = z.object({
  format: z.literal(SHARED_FACTS_FORMAT).describe('Read no facts of a format that you do not know'),
  facts: z
    .array(z.looseObject({ kind: z.enum(SHARED_KINDS) }))
    .describe("In order of arrival. Their other members are Twinlake's own, and may change"),
  next,
});

export interface FactList extends Omit<z.infer<typeof factListSchema>, 'facts'> {
  facts: SharedFact[];
}

export const FACT_ROUTES = {
  facts: {
    id: 'listFacts',
    method: 'get',
    path: '/api/v1/facts',
    permission: 'read',
    summary: 'List the facts that findings rest on, without code or descriptions',
    parameters: { query: pageSchema },
    answer: {
      description: 'A page for `twinlake check`. It may be short, or empty, before the last',
      schema: factListSchema,
    },
    refusals: { 400: badPage },
  },
} satisfies Record<string, Route>;
