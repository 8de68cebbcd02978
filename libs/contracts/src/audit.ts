import { z } from 'zod';
import { DECISION_ACTIONS, removalStatusSchema } from './decision.js';
import { CONFIDENCES, findingSchema } from './finding.js';
import { REMOVAL_STATES } from './removal-states.js';

const { table, keeper } = findingSchema.shape;

/** One line of the audit log: a person's decision, or what Twinlake did because of one. */
export const auditEntrySchema = z.object({
  serial: z.int().describe('Counts from 1, without gaps'),
  at: z.string(),
  by: z.string(),
  via: z.enum(['api', 'slack', 'twinlake']).describe('The command line goes through the API'),
  action: z
    .enum([...DECISION_ACTIONS, 'expire', ...REMOVAL_STATES])
    .describe('A decision, the end of one, or the state that a removal entered'),
  reason: z.string().nullable(),
  until: z.string().nullable(),
  findingId: z.string(),
  table,
  keeper,
  confidence: z.enum(CONFIDENCES),
  removalId: z.string().nullable(),
});

export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const removalSchema = removalStatusSchema.extend({
  by: z.string(),
  requestedAt: z.string(),
  writerStopped: z.boolean().describe("The owner's word that no job writes the table any more"),
  finding: findingSchema.describe('As its owner saw it'),
  place: z
    .object({
      executor: z.enum(['trino', 'folder']),
      original: table,
      quarantine: table,
      names: z.array(table).describe('Every name that the table had'),
      attempts: z.int().describe('Moves that were begun. Each has a quarantine name of its own'),
      at: z.int().describe('Just before the move, in microseconds since 1970'),
      fingerprint: z.string().describe('A digest of its version, columns and size'),
    })
    .nullable()
    .describe('Where the table was and where it waits, from just before it is moved'),
});

export type Removal = z.infer<typeof removalSchema>;
