import type { AuditEntry } from '@twinlake/contracts';
import type { ReactNode } from 'react';
import { DECIDED, REMOVAL_STEPS } from './standing.js';

const DEEDS: Record<AuditEntry['action'], string> = {
  ...DECIDED,
  ...REMOVAL_STEPS,
  reopen: 'Decision taken back',
  restore: 'Removal ended',
  expire: 'Decision ran out',
};

export function AuditLine({ entry }: { entry: AuditEntry }): ReactNode {
  const { action, by, via, until, reason } = entry;
  return (
    <>
      {DEEDS[action]}
      {via !== 'twinlake' && (
        <>
          {' '}
          by <bdi>{by}</bdi>
        </>
      )}
      {via === 'slack' && ' in Slack'}
      {until !== null && `, until ${until.slice(0, 10)}`}
      {reason !== null && (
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
