import { z } from 'zod';
import { findingSchema } from '../finding.js';

export const findingSummarySchema = findingSchema
  .pick({
    id: true,
    table: true,
    keeper: true,
    binding: true,
    confidence: true,
    relation: true,
    action: true,
    score: true,
    saving: true,
    owners: true,
    domain: true,
    layer: true,
    columns: true,
    bytes: true,
    decision: true,
    removal: true,
    resolution: true,
    review: true,
  })
  .extend({
    keeperId: z.string().describe("The keeper's incarnation"),
    isTwin: z.boolean().describe('Whether the keeper has no further column'),
    readers: z.int(),
  });

export type FindingSummary = z.infer<typeof findingSummarySchema>;

export type Facet = 'confidence' | 'action' | 'domain' | 'layer' | 'owner';

/** A finding passes if it has every word of `q`, and the value that is given for each facet. */
export type QueueFilter = Partial<Record<Facet | 'q' | 'keeper', string>>;

const facetSchema = z
  .array(z.object({ value: z.string(), count: z.int() }))
  .describe('The commonest values, counted under the other filters');

export const queuePageSchema = z.object({
  total: z.int().describe('Findings that pass the filter'),
  keepers: z.int(),
  page: z.int().describe('Counts from 1. A page past the last gives the last'),
  pages: z.int(),
  groups: z.array(
    z.object({
      keeperId: z.string(),
      keeper: findingSchema.shape.keeper,
      total: z.int().describe('Its findings that pass the filter, on any page'),
      findings: z.array(findingSummarySchema),
    }),
  ),
  barred: z
    .array(z.string())
    .describe('The findings on this page for whose owners the caller does not speak'),
  facets: z.object({
    confidence: facetSchema,
    action: facetSchema,
    domain: facetSchema,
    layer: facetSchema,
    owner: facetSchema,
  }),
});

export type QueuePage = z.infer<typeof queuePageSchema>;

export const bulkResultSchema = z.object({
  results: z.array(
    z.object({
      id: z.string(),
      statusCode: z.int().describe('What a decision on this finding alone would have got'),
      message: z.string().nullable().describe('The cause of a refusal'),
      repeated: z.boolean().describe('It had been decided so already, and nothing was done again'),
    }),
  ),
});

export type BulkResult = z.infer<typeof bulkResultSchema>;
