import { z } from 'zod';
import type { CheckRequest } from '../check.js';
import { findingSchema, type Finding } from '../finding.js';
import { PRESETS } from '../settings.js';
import type { TableRef } from '../table.js';
import { STAGES, type Coverage, type Funnel } from '../views.js';
import { graphSchema, type Graph } from './graph.js';
import { findingSummarySchema } from './queue.js';

const tableRef = z.object({ namespace: z.string(), name: z.string() });
const count = z.int();
const some = z.object({ count, first: z.array(tableRef) });

const funnelSchema: z.ZodType<Funnel> = z.object({
  tables: count,
  sgb: count,
  dlp: count,
  ltp: count.nullable(),
  rules: count.nullable(),
  findings: count,
});

const coverageSchema: z.ZodType<Coverage> = z.object({
  datasets: count,
  tables: count,
  views: count,
  others: count,
  withoutSchema: count,
  withoutLineage: count,
  withoutOwner: count,
  unfinishedRuns: count,
});

export const surveySchema = z.object({
  preset: z.enum(PRESETS),
  isScoped: z.boolean(),
  funnel: funnelSchema,
  coverage: coverageSchema,
  countedAt: z.string().describe('On a large lake the counts are renewed less often'),
});

export type Survey = z.infer<typeof surveySchema>;

const tableEntrySchema = tableRef.extend({
  type: z.enum(['table', 'view', 'temporary', 'stream']),
  columnCount: count.describe('0 if the schema is unknown'),
  rows: z.number().nullable(),
  bytes: z.number().nullable(),
  owners: z.array(z.string()).readonly(),
  domain: z.string().nullable(),
  layer: z.string().nullable(),
  findingId: z.string().nullable().describe('Its open finding'),
});

export type TableEntry = z.infer<typeof tableEntrySchema>;

export const tableListSchema = z.object({ total: count, tables: z.array(tableEntrySchema) });
export type TableList = z.infer<typeof tableListSchema>;

const tableShapeSchema = tableEntrySchema.extend({
  columns: z.array(z.object({ name: z.string(), type: z.string() })),
});

export type TableShape = z.infer<typeof tableShapeSchema>;

const clusterSchema = z.object({
  centre: tableRef.describe('A table with the widest schema'),
  columnCount: count,
  count,
  tables: z
    .array(
      tableRef.extend({
        columnCount: count,
        columns: z
          .enum(['same', 'more', 'fewer', 'other'])
          .describe('Beside those of the table that was asked about'),
      }),
    )
    .describe('The nearest in schema first, without the table itself'),
});

export const tablePageSchema = tableShapeSchema.extend({
  schemaOrigin: z.enum(['declared', 'read', 'partial']).nullable(),
  aliases: z.array(tableRef),
  tags: z.record(z.string(), z.string()).readonly(),
  problem: z.string().nullable().describe('Why its metadata could not be read'),
  finding: findingSchema.nullable().describe('It has a resolution if a decision hides it'),
  upstream: some,
  downstream: some,
  readers: some,
  writers: some,
  clusters: z.object({ count, first: z.array(clusterSchema) }),
});

export type TablePage = z.infer<typeof tablePageSchema>;

const verdictsSchema = z.array(
  z.object({
    stage: z.enum(STAGES),
    rule: z.string().optional(),
    pass: z.boolean(),
    reason: z.string(),
  }),
);

export const comparisonSchema = z.object({
  table: tableShapeSchema,
  keeper: tableShapeSchema,
  verdicts: verdictsSchema,
  readers: some,
  downstream: some.describe('The live tables and views that are built from the table'),
  graph: graphSchema,
});

export type Comparison = z.infer<typeof comparisonSchema>;

const directionSchema = z.object({
  contained: tableRef,
  container: tableRef,
  verdicts: verdictsSchema,
  check: z
    .object({ outcome: z.string(), reason: z.string(), checkedAt: z.string(), fresh: z.boolean() })
    .nullable(),
  outcome: z.string(),
  findingId: z
    .string()
    .nullable()
    .describe('The open finding on `contained`, whichever its keeper'),
  isFlagged: z.boolean().describe('Whether `container` is the keeper in that finding'),
});

export const pairExplanationSchema = z.object({ directions: z.array(directionSchema) });
export type PairExplanation = z.infer<typeof pairExplanationSchema>;

export const exceptionPageSchema = z.object({
  total: count,
  findings: z.array(findingSummarySchema),
});

/** What only the engine knows. An answer is null if a table that is named is not in the lake. */
export interface LakeAnswers {
  survey(): Survey;
  tables(words: string, offset: number, limit: number): TableList;
  table(table: TableRef): TablePage | null;
  neighbourhood(table: TableRef, depth: number): Graph | null;
  comparison(pair: ShownPair, twins: readonly TableRef[]): Comparison | null;
  explanation(a: TableRef, b: TableRef): PairExplanation | null;
  exceptions(offset: number, limit: number): ExceptionPage;
  checkRequest(table: TableRef, keeper: TableRef): CheckRequest | null;
}

export type ShownPair = Pick<Finding, 'table' | 'keeper'>;
export type ExceptionPage = z.infer<typeof exceptionPageSchema>;
