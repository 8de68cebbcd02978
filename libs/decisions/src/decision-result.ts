import { auditEntrySchema, instructionsSchema, removalStatusSchema } from '@twinlake/contracts';
import type { RemovalObstacle } from '@twinlake/contracts';
import { z } from 'zod';

export const decisionResultSchema = z.object({
  decision: auditEntrySchema,
  repeated: z.boolean().describe('It had been decided already, and nothing was done again'),
  removal: removalStatusSchema.nullable(),
  instructions: instructionsSchema
    .nullable()
    .describe('For `remove`, while guarded removal is off'),
});

export type DecisionResult = z.infer<typeof decisionResultSchema>;

/** Nothing was recorded. The message is in English, and `cause` lets a channel say it otherwise. */
export class DecisionRefused extends Error {
  override name = 'DecisionRefused';

  /**
   * `changed`: the table or the keeper is not the one that the author saw. `decided`: another
   * decision stands in the way, or there is none to take back. `unsafe`: see `obstacles`.
   */
  constructor(
    override readonly cause:
      'invalid' | 'unknown' | 'forbidden' | 'resolved' | 'changed' | 'decided' | 'unsafe',
    message: string,
    readonly obstacles: readonly RemovalObstacle[] = [],
  ) {
    super(message);
  }
}
