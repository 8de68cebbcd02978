import { z } from 'zod';

/** In the order in which they are done. */
export const CHECKLIST = [
  'repeat-check',
  'move-readers',
  'stop-writers',
  'unknown-readers',
  'keeper-loses-rows',
  'history',
  'quarantine',
  'drop',
] as const;

export const instructionsSchema = z.object({
  sql: z
    .string()
    .describe('The rename and the drop. For a table without a catalog name, shell commands'),
  checklist: z.array(z.object({ step: z.enum(CHECKLIST), text: z.string() })),
});

export type Instructions = z.infer<typeof instructionsSchema>;
