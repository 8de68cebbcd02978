import { z } from 'zod';
import { RELATIONS, shownCheckSchema } from './check.js';
import { decisionSchema, removalStatusSchema } from './decision.js';
import { mappingSchema } from './mapping.js';
import { shownReviewSchema } from './review.js';
import { compareRefs } from './table.js';

export const CONFIDENCES = ['suspected', 'likely', 'verified'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

const tableRef = z.object({ namespace: z.string(), name: z.string() });

const profile = {
  incarnation: z
    .string()
    .describe('Outlasts renames, but not a drop and re-creation. It is opaque'),
  owners: z.array(z.string()),
  domain: z.string().nullable(),
  layer: z.string().nullable(),
  columns: z.int().describe('Number of leaf columns'),
  rows: z.number().nullable(),
  bytes: z.number().nullable(),
};

export const findingSchema = z.object({
  id: z.string().describe("Derived from the table's earliest name, so it outlasts renames"),
  table: tableRef.describe('The redundant table'),
  keeper: tableRef.describe('The table that contains it'),
  binding: z.string().describe('A digest of both incarnations, to which a decision is bound'),
  confidence: z.enum(CONFIDENCES),
  relation: z.enum(RELATIONS),
  action: z.enum(['align', 'verify', 'repoint', 'remove']),
  reasons: z.array(z.string()),
  score: z.int().describe('0 to 100. It orders findings, and is not a probability'),
  saving: z
    .object({
      currency: z.string(),
      monthly: z.number().describe('Storage and compute together, for 30 days'),
      storage: z.number().nullable(),
      compute: z.number().nullable().describe('The run time of the job that writes the table'),
    })
    .nullable()
    .describe('What the table costs. Null if neither its size nor a run time is known'),
  check: shownCheckSchema.nullable().describe('Null until the rows have been looked at'),
  mapping: mappingSchema.describe('The columns that have another name in the keeper'),
  review: shownReviewSchema.nullable().describe("A language model's view, if one was asked"),
  ...profile,
  keeperProfile: z.object(profile),
  lineage: z.object({
    keeperIs: z.enum(['upstream', 'sibling', 'unrelated', 'cycle', 'downstream']),
    steps: z
      .int()
      .nullable()
      .describe('Edges on the path, or null if there is none or it has more than 20'),
    path: z
      .array(tableRef)
      .describe('In the direction of flow. For siblings: keeper, shared parent, table'),
  }),
  readers: z.object({
    count: z.int().describe("Jobs that read the table within the readers' window"),
    jobs: z.array(tableRef).describe('The first 5 by name'),
  }),
  writers: z.object({
    count: z.int().describe('Jobs that wrote the table within that window'),
    jobs: z.array(tableRef).describe('The first 5 by name'),
  }),
  borrowers: z.int().describe('Tables that use its data files'),
  tags: z.record(z.string(), z.string()),
  decision: decisionSchema.nullable().describe('The one in force for this table and keeper'),
  removal: removalStatusSchema.nullable().describe("The table's latest removal"),
  otherContainers: z.object({
    count: z.int().describe('Other tables that could be the keeper, counted up to 20'),
    tables: z.array(tableRef).describe('The best 5'),
  }),
  resolution: z
    .enum([
      'dropped',
      'superseded',
      'no-longer-contained',
      'kept',
      'not-duplicate',
      'snoozed',
      'reviewed',
    ])
    .optional()
    .describe('Why the finding closed. Only on a resolved finding'),
  supersededBy: z.string().optional().describe('The finding that takes the place of this one'),
});

export type Finding = z.infer<typeof findingSchema>;

export const CHANGE_TYPES = ['detected', 'updated', 'resolved'] as const;

export interface FindingChange {
  type: (typeof CHANGE_TYPES)[number];
  finding: Finding;
}

type Ranked = Pick<Finding, 'confidence' | 'saving' | 'score' | 'bytes' | 'table'>;

/** The monthly saving, weighed by the score unless the finding is proved. -1 if it is unknown. */
export function expectedSaving({ saving, score, confidence }: Ranked): number {
  if (!saving) return -1;
  return confidence === 'verified' ? saving.monthly : (saving.monthly * score) / 100;
}

/** Whether a finding is at least this sure. */
export function meets({ confidence }: Pick<Finding, 'confidence'>, lowest: Confidence): boolean {
  return CONFIDENCES.indexOf(confidence) >= CONFIDENCES.indexOf(lowest);
}

/** Best first: by confidence, then expected saving, then score, then bytes, then name. */
export function compareFindings(a: Ranked, b: Ranked): number {
  return (
    CONFIDENCES.indexOf(b.confidence) - CONFIDENCES.indexOf(a.confidence) ||
    expectedSaving(b) - expectedSaving(a) ||
    b.score - a.score ||
    (b.bytes ?? -1) - (a.bytes ?? -1) ||
    compareRefs(a.table, b.table)
  );
}

const ENDS: readonly Finding['resolution'][] = [
  'dropped',
  'superseded',
  'no-longer-contained',
  'reviewed',
];

/** Whether it was closed by something other than a decision, so that to take one back opens nothing. */
export function hasEnded({ resolution }: Pick<Finding, 'resolution'>): boolean {
  return ENDS.includes(resolution);
}
