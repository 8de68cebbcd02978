import type { Decision, RemovalState, RemovalStatus } from '@twinlake/contracts';
import { Time } from '@twinlake/panels';
import type { ReactNode } from 'react';

export const DECIDED: Record<Decision['action'], string> = {
  keep: 'Kept',
  'not-duplicate': 'Marked as not a duplicate',
  snooze: 'Snoozed',
  align: 'Sent to both owners',
  remove: 'Set for removal',
};

export const REMOVAL_STEPS: Record<RemovalState, string> = {
  instructed: 'To be removed by hand',
  pending: 'Being checked before its quarantine',
  quarantining: 'Being moved into quarantine',
  quarantined: 'In quarantine',
  dropping: 'Being dropped',
  restoring: 'Being restored',
  dropped: 'Dropped',
  restored: 'Restored',
  cancelled: 'Removal cancelled',
};

export function mayRestore(removal: RemovalStatus | null): boolean {
  return ['instructed', 'pending', 'quarantining', 'quarantined'].includes(removal?.state ?? '');
}

export function DecisionLine({ decision }: { decision: Decision }): ReactNode {
  const { action, by, at, until, reason } = decision;
  return (
    <>
      {DECIDED[action]} by {at === null ? 'the configuration' : <bdi>{by}</bdi>}
      {at !== null && (
        <>
          {' '}
          <Time at={at} />
        </>
      )}
      {until !== null && `, until ${until.slice(0, 10)}`}
      {reason === null ? (
        '.'
      ) : (
        <>
          :{' '}
          <q>
            <bdi>{reason}</bdi>
          </q>
        </>
      )}
    </>
  );
}

export function RemovalLine({ removal }: { removal: RemovalStatus }): ReactNode {
  const { state, dropAfter, note } = removal;
  return (
    <>
      {REMOVAL_STEPS[state]}
      {state === 'quarantined' && dropAfter !== null && (
        <>
          , to be dropped <Time at={dropAfter} />
        </>
      )}
      .{note !== null && ` ${note}.`}
    </>
  );
}
