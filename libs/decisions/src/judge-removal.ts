import { randomBytes } from 'node:crypto';
import { executesRemovals, isActive, removalObstacles } from '@twinlake/contracts';
import type {
  Finding,
  Removal,
  RemovalCase,
  RemovalObstacle,
  RemovalSettings,
} from '@twinlake/contracts';
import { subjectOf, type Deed } from './audit-log.js';
import type { DecisionRequest } from './decision-request.js';
import { DecisionRefused } from './decision-result.js';
import type { Basis, Situation, Verdict } from './situation.js';

/** By hand, the owner sees to readers and writers as items of the checklist. */
export function obstaclesByHand(
  finding: Finding,
  others: readonly Removal[],
  settings: RemovalSettings,
): RemovalObstacle[] {
  return removalObstacles({ finding, writerStopped: true, others, settings }).filter(
    ({ guard }) => guard !== 'readers',
  );
}

/** What would refuse a removal now, be it executed or left to the owner. */
export function obstaclesTo(asked: RemovalCase & { settings: RemovalSettings }): RemovalObstacle[] {
  const { finding, others, settings } = asked;
  return executesRemovals(settings)
    ? removalObstacles(asked)
    : obstaclesByHand(finding, others, settings);
}

export function begin(
  request: DecisionRequest,
  by: string,
  { finding, active, settings, now }: Situation,
): Deed['removal'] {
  const writerStopped = request.writerStopped ?? false;
  const executes = executesRemovals(settings);
  const obstacles = obstaclesTo({ finding, writerStopped, others: active, settings });
  if (obstacles.length > 0) {
    const texts = obstacles.map(({ guard, text }) =>
      guard === 'writers' ? `${text} with --writer-stopped, or writerStopped in the API` : text,
    );
    throw new DecisionRefused('unsafe', `It cannot be removed. ${texts.join('. ')}`, obstacles);
  }
  const removal: Removal = {
    id: randomBytes(6).toString('hex'),
    state: executes ? 'pending' : 'instructed',
    dropAfter: null,
    note: null,
    by,
    requestedAt: new Date(now).toISOString(),
    writerStopped,
    finding,
    place: null,
  };
  return { removal, dueAt: executes ? 0 : null };
}

/** It works on a resolved finding too: a table in quarantine may have ceased to be a copy. */
export function restore(basis: Basis, { removal }: Situation): Verdict {
  if (!removal) throw new DecisionRefused('decided', 'The table has no removal to end');
  const { state } = removal;
  if (state === 'dropping' || state === 'dropped') {
    throw new DecisionRefused(
      'decided',
      `It is too late: the table ${state === 'dropped' ? 'has been' : 'is being'} dropped`,
    );
  }
  if (!isActive(removal) || state === 'restoring') {
    throw new DecisionRefused('decided', `The removal has been ended already: it is ${state}`);
  }
  const isUntouched = state === 'instructed' || state === 'pending';
  const ended: Removal = {
    ...removal,
    state: isUntouched ? 'cancelled' : 'restoring',
    note: `Ended by ${basis.by}`,
  };
  const subject = subjectOf(removal.finding);
  return {
    deed: {
      ...basis,
      subject,
      decision: null,
      removal: { removal: ended, dueAt: isUntouched ? null : 0 },
    },
  };
}
