import { z } from 'zod';

const tallySchema = z.object({
  findings: z.int(),
  bytes: z.number(),
  monthly: z.number().describe('What the tables cost, as far as that is known'),
  unpriced: z.int().describe('Findings with neither a size nor a run time'),
});

export type Tally = z.infer<typeof tallySchema>;

const breakdownSchema = z.object({
  count: z.int(),
  top: z.array(tallySchema.extend({ name: z.string() })).describe('The costliest first'),
});

export type Breakdown = z.infer<typeof breakdownSchema>;

export const totalsSchema = z.object({
  currency: z.string().nullable().describe('Null while no finding has a saving'),
  open: tallySchema,
  byConfidence: z.object({ suspected: tallySchema, likely: tallySchema, verified: tallySchema }),
  byDomain: breakdownSchema,
  byOwner: breakdownSchema.describe('A finding counts for each of its owners'),
});

export type Totals = z.infer<typeof totalsSchema>;

const trendSchema = z.object({
  unit: z.enum(['hour', 'day']),
  points: z.array(
    z.object({
      at: z.string().describe('The start of the hour or the day, in UTC'),
      detected: z.int(),
      resolved: z.int(),
      open: z.int().describe('At its end'),
    }),
  ),
});

export type Trend = z.infer<typeof trendSchema>;

export const overviewSchema = totalsSchema.extend({ trend: trendSchema });
export type Overview = z.infer<typeof overviewSchema>;
