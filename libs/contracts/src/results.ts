import { z } from 'zod';

const precisionSchema = z.object({
  confirmed: z.int().describe('Findings last answered with remove, keep or align'),
  rejected: z.int().describe('Findings last answered with not-duplicate'),
  precision: z.number().nullable().describe('The share that was confirmed. Null without answers'),
});

const savingsSchema = z.object({
  tables: z.int(),
  bytes: z.number(),
  monthly: z.array(z.object({ currency: z.string(), amount: z.number() })),
});

export const resultsSchema = z.object({
  answers: precisionSchema.extend({
    byConfidence: z
      .object({ suspected: precisionSchema, likely: precisionSchema, verified: precisionSchema })
      .describe('As it was at the answer'),
  }),
  realised: savingsSchema.describe('Tables that were dropped after a decision to remove them'),
  underWay: savingsSchema.describe('Tables whose removal has begun'),
});

export type Results = z.infer<typeof resultsSchema>;
