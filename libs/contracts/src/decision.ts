import { z } from 'zod';
import { REMOVAL_STATES } from './removal-states.js';

/** `reopen` takes a decision back. `restore` ends a removal, and brings the table back if need be. */
export const DECISION_ACTIONS = [
  'keep',
  'not-duplicate',
  'snooze',
  'align',
  'remove',
  'reopen',
  'restore',
] as const;
export type DecisionAction = (typeof DECISION_ACTIONS)[number];

export const decisionSchema = z.object({
  action: z.enum(DECISION_ACTIONS).exclude(['reopen', 'restore']),
  by: z.string(),
  reason: z.string().nullable(),
  at: z.string().nullable().describe('Null for an exception in the configuration'),
  until: z.string().nullable().describe('When the finding comes back'),
});

export type Decision = z.infer<typeof decisionSchema>;

export const removalStatusSchema = z.object({
  id: z.string(),
  state: z.enum(REMOVAL_STATES),
  dropAfter: z.string().nullable().describe('The end of the quarantine'),
  note: z.string().nullable().describe('Why it was stopped or undone, or what it waits for'),
});

export type RemovalStatus = z.infer<typeof removalStatusSchema>;
