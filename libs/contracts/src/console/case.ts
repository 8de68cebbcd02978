import { z } from 'zod';
import { auditEntrySchema } from '../audit.js';
import { removalStatusSchema } from '../decision.js';
import { CHANGE_TYPES, findingSchema } from '../finding.js';
import { instructionsSchema } from '../instructions.js';
import { findingSummarySchema } from './queue.js';

const changeSchema = findingSchema
  .pick({ keeper: true, confidence: true, action: true, resolution: true })
  .extend({ at: z.string(), type: z.enum(CHANGE_TYPES) });

export type ShownChange = z.infer<typeof changeSchema>;

/** A finding, with all that a person needs in order to decide on it. */
export const caseSchema = z.object({
  finding: findingSchema,
  status: z.enum(['open', 'resolved']),
  twins: z
    .object({ count: z.int(), first: z.array(findingSummarySchema) })
    .describe("Open findings whose table has the keeper's own columns. None unless this one has"),
  changes: z
    .array(changeSchema)
    .describe('The latest, newest first, without updates that alter none of these fields'),
  decisions: z.array(auditEntrySchema).describe('The latest, newest first'),
  mayDecide: z.boolean(),
  removal: z.object({
    latest: removalStatusSchema.nullable(),
    isExecuted: z.boolean().describe('Whether Twinlake removes the table, and not its owner'),
    obstacles: z.array(z.string()).describe('What forbids a removal, once its writers are stopped'),
    instructions: instructionsSchema.nullable(),
  }),
  checks: z.object({
    isOn: z.boolean().describe('Whether the configuration lets the verifier read rows'),
    isWaiting: z.boolean().describe('Whether a check that was asked for is not done yet'),
  }),
});

export type Case = z.infer<typeof caseSchema>;
