import { isActive, type Finding } from '@twinlake/contracts';
import type { Case } from '@twinlake/contracts/console';
import { ACTION_MEANINGS } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { DecisionLine, RemovalLine } from '../decide/standing.js';
import { findingPlace, whyPlace } from '../places.js';

export const RESOLUTIONS: Record<NonNullable<Finding['resolution']>, string> = {
  dropped: 'The table was dropped',
  superseded: 'Another finding took its place',
  'no-longer-contained': 'It no longer looks like a copy',
  kept: 'It is kept on purpose',
  'not-duplicate': 'It is not a duplicate',
  snoozed: 'It is snoozed',
  reviewed: 'A language model found that it has another purpose',
};

/** Where a finding stands, and what comes next. */
export function Status({ found: { finding, removal } }: { found: Case }): ReactNode {
  const { action, resolution, decision, supersededBy } = finding;
  const { latest } = removal;
  return (
    <>
      {resolution && (
        <p>
          <b>Closed. {RESOLUTIONS[resolution]}.</b>{' '}
          {supersededBy && <a href={findingPlace(supersededBy)}>Open that finding</a>}
        </p>
      )}
      {resolution && resolution !== 'dropped' && (
        <p>
          This page is not kept up to date. Either table may have changed or gone, so delete nothing
          on it.{' '}
          <a href={whyPlace(finding.table, finding.keeper)}>Compare the two as they are now</a>
        </p>
      )}
      {!resolution && !isActive(latest) && (
        <p>
          <b>Next: {action}.</b> {ACTION_MEANINGS[action]}
        </p>
      )}
      {latest && latest.state !== 'dropped' && (
        <p className={isActive(latest) ? 'strong' : 'quiet'}>
          <RemovalLine removal={latest} />
        </p>
      )}
      {decision && (
        <p className="quiet">
          <DecisionLine decision={decision} />
        </p>
      )}
    </>
  );
}
