/**
 * `instructed`: the owner was given the SQL, since guarded removal is off. `pending` waits for the
 * first check. The `-ing` states are recorded before their step is taken, so a crash can resume it.
 */
export const ACTIVE_REMOVAL_STATES = [
  'instructed',
  'pending',
  'quarantining',
  'quarantined',
  'dropping',
  'restoring',
] as const;

/** `cancelled`: it ended before the table was touched. */
export const REMOVAL_STATES = [
  ...ACTIVE_REMOVAL_STATES,
  'dropped',
  'restored',
  'cancelled',
] as const;
export type RemovalState = (typeof REMOVAL_STATES)[number];

export function isActive(removal: { state: RemovalState } | null | undefined): boolean {
  return ACTIVE_REMOVAL_STATES.some((state) => state === removal?.state);
}
